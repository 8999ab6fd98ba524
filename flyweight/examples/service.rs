//! A metrics service that runs for long on text from outside, in memory that stays level.
//!
//! Threads take in samples, each with a *label set* that names its *series*. Pods come and go, so
//! new label sets never stop arriving. A series that has been idle expires, and its label set and text
//! go with their last handle. Nothing pauses for that, and no handle can go stale.
//!
//! `cargo run --release -p flyweight --example service` simulates two hours.

use std::collections::HashMap;
use std::hash::RandomState;
use std::io::{self, Write};
use std::sync::Mutex;
use std::thread;

use flyweight::{CountedPool, Error, Shared};

flyweight::atoms! {
    /// A label's name or value. A type of our own has limits of its own.
    struct Label;
}

/// Hashed and compared in the same time however many labels it has.
type LabelSet = Shared<[(Label, Label)]>;

const THREADS: u32 = 4;
const SAMPLES_PER_THREAD_AND_MINUTE: u32 = 1_000;
const MINUTES_UNTIL_EXPIRY: u32 = 5;

#[derive(Default)]
struct Series {
    samples: u64,
    last_minute: u32,
}

struct Service {
    sets: CountedPool<[(Label, Label)], RandomState>,
    series: Mutex<HashMap<LabelSet, Series>>,
}

impl Service {
    /// Clients choose the labels, so a flood of new ones must be refused.
    fn new() -> Self {
        Label::pool().set_limit(1_000_000);
        Label::pool().set_text_limit(64 << 20);
        let sets = CountedPool::default();
        sets.set_limit(1_000_000);
        let series = Mutex::default();
        Self { sets, series }
    }

    fn label_set(&self, labels: &[(&str, &str)]) -> Result<LabelSet, Error> {
        let mut pairs = Vec::with_capacity(labels.len());
        for (name, value) in labels {
            pairs.push((Label::try_new(name)?, Label::try_new(value)?));
        }
        // Atoms order by their text, so the order in which a client sends them does not matter.
        pairs.sort_unstable();
        self.sets.try_intern(&pairs)
    }

    fn record(&self, set: LabelSet, minute: u32) {
        let mut all = self.series.lock().expect("no thread panics");
        let series = all.entry(set).or_default();
        series.samples += 1;
        series.last_minute = minute;
    }

    /// Forgets the idle series, and gives how many samples they had.
    fn expire(&self, minute: u32) -> u64 {
        let mut all = self.series.lock().expect("no thread panics");
        let mut samples = 0;
        all.retain(|_, series| {
            let is_idle = series.last_minute + MINUTES_UNTIL_EXPIRY < minute;
            if is_idle {
                samples += series.samples;
            }
            !is_idle
        });
        samples
    }

    /// The bytes of the label sets and their text, with both indexes.
    fn memory_usage(&self) -> usize {
        self.sets.memory_usage() + Label::pool().memory_usage()
    }

    /// Takes in a minute's samples on several threads, while this one expires series. Gives how many
    /// samples those had.
    fn run_for_a_minute(&self, minute: u32) -> u64 {
        thread::scope(|scope| {
            for thread in 0..THREADS {
                scope.spawn(move || self.take_in_samples(minute, thread));
            }
            self.expire(minute)
        })
    }

    /// Stands in for the network. A hundred pods run at a time, and ten are replaced each minute.
    fn take_in_samples(&self, minute: u32, thread: u32) {
        let mut rng = fastrand::Rng::with_seed((minute * THREADS + thread).into());
        for _ in 0..SAMPLES_PER_THREAD_AND_MINUTE {
            let pod = format!("checkout-{:06}", 10 * minute + rng.u32(..100));
            let route = format!("/api/v1/resource-{}", rng.u32(..10));
            let method = ["GET", "POST"][rng.usize(..2)];
            let mut labels = [("pod", &*pod), ("route", &*route), ("method", method)];
            rng.shuffle(&mut labels);
            match self.label_set(&labels) {
                Ok(set) => self.record(set, minute),
                Err(error) => eprintln!("a sample was dropped: {error}"),
            }
        }
    }

    /// How many label sets there have been, up to the newest that is alive.
    fn sets_created(&self) -> u64 {
        let newest = self.sets.iter().next_back();
        newest.map_or(0, |set| Shared::serial(&set))
    }
}

fn main() -> io::Result<()> {
    let service = Service::new();
    let mut out = io::stdout();
    writeln!(out, "minute  sets so far  alive    KiB")?;
    for minute in 1..=120 {
        service.run_for_a_minute(minute);
        if minute % 10 == 0 {
            let created = service.sets_created();
            let alive = service.sets.len();
            let kib = service.memory_usage() / 1024;
            writeln!(out, "{minute:6} {created:12} {alive:6} {kib:6}")?;
        }
    }
    Ok(())
}

#[test]
fn memory_stays_level_and_no_sample_is_lost() {
    const MINUTES: u32 = 60;
    let service = Service::new();
    let mut samples = 0;
    let mut bytes = Vec::new();
    for minute in 1..=MINUTES {
        samples += service.run_for_a_minute(minute);
        bytes.push(service.memory_usage());
    }
    assert!(service.sets_created() > 4 * service.sets.len() as u64);
    let settled = bytes[19];
    assert!(bytes.iter().all(|&it| it < settled * 5 / 4), "{bytes:?}");

    samples += service.expire(u32::MAX);
    let sent = MINUTES * THREADS * SAMPLES_PER_THREAD_AND_MINUTE;
    assert_eq!(samples, u64::from(sent));
    assert!(service.sets.is_empty() && Label::pool().is_empty());
}
