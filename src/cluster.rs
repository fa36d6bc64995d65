//! Runs a long search's jobs on other machines. It needs the feature `cluster`.
//!
//! This crate has no scheduler and no network code. You give [`Budget::cluster`](crate::Budget::cluster) a
//! [`Cluster`] that carries bytes, and each machine hands those to a [`Workshop`]. The answer and the
//! checkpoint are those of a single machine. Short stages, the trellis and the walks stay on this one.
//!
//! ```
//! use std::io;
//! use fliptile::cluster::{Cluster, Workshop};
//! use fliptile::{Budget, Goal, Rules, Solver};
//!
//! /// A cluster of one worker, which is this thread.
//! #[derive(Default)]
//! struct Here {
//!     workshop: Option<Workshop>,
//!     orders: Vec<Vec<u8>>,
//! }
//!
//! impl Cluster for Here {
//!     fn slots(&mut self) -> io::Result<usize> {
//!         Ok(1)
//!     }
//!     fn share(&mut self, broadcast: Vec<u8>) -> io::Result<()> {
//!         self.workshop = Some(Workshop::new(&broadcast).map_err(io::Error::other)?);
//!         Ok(())
//!     }
//!     fn submit(&mut self, order: Vec<u8>) -> io::Result<()> {
//!         self.orders.push(order);
//!         Ok(())
//!     }
//!     fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
//!         let next = self.workshop.as_ref().zip(self.orders.pop());
//!         next.map(|(workshop, order)| workshop.work(&order).map_err(io::Error::other)).transpose()
//!     }
//!     fn cancel(&mut self) -> io::Result<()> {
//!         self.orders.clear();
//!         Ok(())
//!     }
//! }
//!
//! let rules = Rules::grid(65, 65).build()?;
//! let budget = Budget::unlimited().cluster(Here::default());
//! let outcome = Solver::new(&rules).solve(&rules.filled(1)?, &Goal::Off, &budget)?;
//! assert_eq!(outcome.solution().map(|solution| solution.count()), Some(1867));
//! # Ok::<(), fliptile::Error>(())
//! ```

pub use fliptile_engine::{Cluster, Workshop};
