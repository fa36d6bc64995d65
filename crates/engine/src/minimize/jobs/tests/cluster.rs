//! On a cluster that answers late, twice and out of order, each method must end where it does at home.

use std::fmt::Debug;
use std::io;
use std::sync::{Arc, Mutex};

use super::{Case, EVERY, modular_case, summary, two_state_cases};
use crate::minimize::checkpoint::Checkpoint;
use crate::minimize::jobs::finds::Name;
use crate::minimize::link::{Cluster, Link, Remote};
use crate::minimize::standing::{Known, Want};
use crate::minimize::watch::Watch;
use crate::minimize::workshop::Workshop;
use crate::testing::Random;

/// All that was sent.
#[derive(Default)]
struct Traffic {
    broadcasts: Vec<Vec<u8>>,
    orders: Vec<Vec<u8>>,
    /// Any of these may come again at any time, even in a later search.
    replies: Vec<Vec<u8>>,
}

struct Unruly {
    random: Random,
    workshop: Option<Workshop>,
    open: Vec<Vec<u8>>,
    traffic: Arc<Mutex<Traffic>>,
}

impl Cluster for Unruly {
    fn slots(&mut self) -> io::Result<usize> {
        Ok(self.random.below(4))
    }

    fn share(&mut self, broadcast: Vec<u8>) -> io::Result<()> {
        assert!(self.open.is_empty());
        self.workshop = Some(Workshop::new(&broadcast).unwrap());
        self.traffic.lock().unwrap().broadcasts.push(broadcast);
        Ok(())
    }

    fn submit(&mut self, order: Vec<u8>) -> io::Result<()> {
        self.traffic.lock().unwrap().orders.push(order.clone());
        self.open.push(order);
        Ok(())
    }

    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        let replies = &mut self.traffic.lock().unwrap().replies;
        if self.random.below(3) > 0 {
            return Ok(replies.get(self.random.below(replies.len() + 1)).cloned());
        }
        let order = self.open.swap_remove(self.random.below(self.open.len()));
        replies.push(self.workshop.as_ref().unwrap().work(&order).unwrap());
        Ok(replies.last().cloned())
    }

    fn cancel(&mut self) -> io::Result<()> {
        self.open.clear();
        Ok(())
    }
}

impl<N: Name + Debug> Case<'_, N> {
    /// Stops when so many orders have been sent.
    fn run_abroad(&self, want: Want, checkpoint: Option<&Checkpoint>, orders: usize) -> (Known<N>, Traffic) {
        self.run_amid(Vec::new(), want, checkpoint, orders)
    }

    /// The same, amid the `replies` to an earlier search.
    fn run_amid(
        &self,
        replies: Vec<Vec<u8>>,
        want: Want,
        checkpoint: Option<&Checkpoint>,
        orders: usize,
    ) -> (Known<N>, Traffic) {
        let random = Random::new(orders as u64 ^ replies.len() as u64);
        let traffic = Arc::new(Mutex::new(Traffic { replies, ..Traffic::default() }));
        let cluster = Unruly { random, workshop: None, open: Vec::new(), traffic: traffic.clone() };
        let remote = Mutex::new(Remote { cluster: Box::new(cluster), broadcast: None });
        let (link, stop) = (Link::new(&remote), || traffic.lock().unwrap().orders.len() >= orders);
        let mut watch = Watch::new(&stop, None, 1);
        (watch.checkpoint, watch.link) = (checkpoint, Some(&link));
        let known = self.run_under(want, &watch);
        assert_eq!(link.failure(), None);
        (known, std::mem::take(&mut traffic.lock().unwrap()))
    }

    fn assert_the_same_abroad(&self) {
        let (expected, _) = self.run(EVERY, None, 0, usize::MAX);
        let (known, traffic) = self.run_abroad(EVERY, None, usize::MAX);
        assert_eq!(summary(&known), summary(&expected));
        assert!(traffic.orders.len() > 2 && traffic.broadcasts.len() <= 2);

        // One checkpoint serves both: half is done abroad, the rest at home, and then nothing is left to send.
        let folder = tempfile::tempdir().unwrap();
        let open = || Checkpoint::open(&folder.path().join("search"), 1).unwrap();
        let (half, _) = self.run_abroad(Want::Best, Some(&open()), traffic.orders.len() / 2);
        assert!(half.lower_bound() <= expected.weight);
        let (whole, _) = self.run(Want::Best, Some(&open()), 1, usize::MAX);
        assert!(whole.is_optimal() && whole.best == expected.best);
        let (again, traffic) = self.run_abroad(Want::Best, Some(&open()), usize::MAX);
        assert!(again.is_optimal() && again.best == expected.best && traffic.orders.is_empty());

        // An old reply that shares only some jobs with an order must not close it: then none is left undone.
        std::fs::remove_file(folder.path().join("search")).unwrap();
        let (_, earlier) = self.run_abroad(Want::Best, None, usize::MAX);
        self.run_amid(earlier.replies, Want::Best, Some(&open()), usize::MAX);
        assert!(self.run_abroad(Want::Best, Some(&open()), usize::MAX).1.orders.is_empty());
    }
}

#[test]
fn each_method_with_jobs_gives_the_same_on_a_cluster() {
    two_state_cases(|case| case.assert_the_same_abroad());
    modular_case(|transform, _| transform.assert_the_same_abroad());
}

#[test]
fn a_workshop_refuses_damaged_messages_and_orders_for_another_broadcast() {
    let mut traffics = Vec::new();
    two_state_cases(|case| traffics.push(case.run_abroad(Want::Best, None, 1).1));
    let (broadcast, order) = (&traffics[0].broadcasts[0], &traffics[0].orders[0]);
    let (workshop, mut random) = (Workshop::new(broadcast).unwrap(), Random::new(1));
    assert!(workshop.work(order).is_ok());
    assert!(workshop.work(&traffics[1].orders[0]).unwrap_err().message().contains("broadcast"));
    for _ in 0..50 {
        let [broadcast, order] = [broadcast, order].map(|message| {
            let (mut damaged, at) = (message.clone(), random.below(message.len()));
            damaged[at] ^= 1 << random.below(8);
            damaged.truncate(if random.below(2) == 0 { at } else { usize::MAX });
            damaged
        });
        assert!(Workshop::new(&broadcast).is_err() && workshop.work(&order).is_err());
    }
}
