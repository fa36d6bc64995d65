//! Doing a stage's jobs, on this machine's threads or on a cluster, but for those that the checkpoint has.

use std::collections::HashSet;

use super::finds::{Finds, Name};
#[cfg(feature = "cluster")]
use super::remote::{WORTH_SENDING, Work};
use super::stage::{Stage, Worker, name_of};
use crate::minimize::checkpoint::Record;
use crate::minimize::standing::Standing;
use crate::minimize::watch::Watch;

/// Takes a job's number and its result.
type Merge<'a> = &'a (dyn Fn(u64, &[u8]) + Sync);

/// Does a stage whose results come from [`Finds`], and offers those. `None` if it was stopped.
pub(in crate::minimize) fn search<N: Name>(stage: &dyn Stage, standing: &Standing<N>) -> Option<()> {
    let offer = |_, result: &[u8]| Finds::read(result, |weight, name| standing.submit(weight, name));
    let stop = || standing.watch.stopped();
    run(stage, standing.watch, &|| Worker::of(standing, &stop), &offer)
}

/// Does a stage that has no use for a limit. `None` if it was stopped, in which case a result may have
/// been partial.
pub(in crate::minimize) fn gather(stage: &dyn Stage, watch: &Watch, merge: Merge) -> Option<()> {
    let stop = || watch.stopped();
    run(stage, watch, &|| Worker { backend: watch.backend, stop: &stop, limit: u64::MAX, ties: 0 }, merge)
}

fn run<'a>(
    stage: &dyn Stage,
    watch: &Watch,
    worker: &(dyn Fn() -> Worker<'a> + Sync),
    merge: Merge,
) -> Option<()> {
    let (jobs, mut done) = (stage.jobs(), HashSet::new());
    let log = watch.checkpoint.map(|checkpoint| (checkpoint, name_of(stage, worker().ties)));
    if let Some((checkpoint, name)) = log {
        let mut saved = Vec::new();
        checkpoint.replay(name, |record| {
            merge(record.job, &record.result);
            saved.push((record.job, record.limit));
            !watch.stopped()
        });
        // A run that wanted less, such as the count alone, may have passed over what this one needs.
        done.extend(saved.into_iter().filter(|&(_, limit)| limit >= worker().limit).map(|(job, _)| job));
    }
    let forecast = watch.forecast.filter(|_| !stage.is_probe());
    let finish = |job: u64, limit: u64, result: Vec<u8>| {
        merge(job, &result);
        if let Some((checkpoint, stage)) = log {
            checkpoint.save(&Record { stage, job, limit, result });
        }
        forecast.inspect(|forecast| forecast.advance(stage.nanoseconds_of(job)));
    };

    let spared: f64 = done.iter().map(|&job| stage.nanoseconds_of(job)).sum();
    let nanoseconds = stage.nanoseconds() - spared;
    forecast.inspect(|forecast| forecast.begin(spared));
    #[cfg(feature = "cluster")]
    if let Some(link) = watch.link.filter(|_| nanoseconds >= WORTH_SENDING && watch.reason().is_none()) {
        let jobs = &mut (0..jobs).filter(|job| !done.contains(job));
        let work = Work { stage, jobs, nanoseconds, worker, finish: &finish };
        let ended = link.attempt(|remote| work.send(remote));
        return ended.filter(|()| watch.reason().is_none());
    }
    watch.share(usize::try_from(jobs).ok()?, nanoseconds, |tasks| {
        while let Some(job) = tasks.next().map(|job| job as u64) {
            if done.contains(&job) {
                continue;
            }
            let worker = worker();
            let result = stage.run(job, worker);
            // What a stopped job has found is worth having, but it is not finished.
            if watch.reason().is_some() {
                return merge(job, &result);
            }
            finish(job, worker.limit, result);
        }
    })
}
