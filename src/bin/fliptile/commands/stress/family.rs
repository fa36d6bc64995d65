//! A running program together with whatever it starts, so that all can be ended at once.
//!
//! On Unix that is a process group. Linux also hands us the descendants that left the group, once
//! their parents are gone. Elsewhere only the program itself is ended.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// Dropping it ends every process in it.
pub struct Family {
    leader: Child,
    status: Option<ExitStatus>,
    #[cfg(target_os = "linux")]
    strays: strays::Strays,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self {
            #[cfg(target_os = "linux")]
            strays: strays::Strays::adopt(),
            leader: command.spawn()?,
            status: None,
        })
    }

    /// Whether the program has exited. It is not collected, so that the group keeps its number.
    #[cfg(unix)]
    pub fn has_exited(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.leader)), options)?.is_some())
    }

    #[cfg(not(unix))]
    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    /// Ends whatever still runs, and says how the program itself ended.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Either fails only if nothing is left that we may end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        }
        let _ = self.leader.kill();
        let status = *self.status.insert(self.leader.wait()?);
        #[cfg(target_os = "linux")]
        self.strays.end();
        Ok(status)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

#[cfg(target_os = "linux")]
mod strays {
    use rustix::process::{self, Pid, Signal, WaitOptions};

    pub struct Strays {
        /// Children that were here before the program, left by a shell that became this process.
        spared: Vec<Pid>,
    }

    impl Strays {
        /// Asks for the orphans among our descendants. Where that is refused, the group must do.
        pub fn adopt() -> Self {
            let spared = children();
            // With such children about, an orphan might be theirs and not the program's.
            let _ = process::set_child_subreaper(spared.is_empty().then(process::getpid));
            Self { spared }
        }

        /// Ending one orphan brings us its own children, so this goes a generation at a time.
        pub fn end(&self) {
            let end = |&stray: &Pid| {
                !self.spared.contains(&stray)
                    && process::kill_process(stray, Signal::KILL).is_ok()
                    && process::waitpid(Some(stray), WaitOptions::empty()).is_ok()
            };
            while children().into_iter().filter(end).count() > 0 {}
        }
    }

    /// Those of the main thread, which both starts the program and receives the orphans.
    fn children() -> Vec<Pid> {
        let listed = std::fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
        listed.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    }
}
