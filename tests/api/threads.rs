//! Threads that race for the same new keys.

use std::hash::BuildHasher;
use std::sync::Barrier;
use std::thread;

use flyweight::{DefaultHashBuilder, Error, Id, Interner, Pool, StrPool};

use crate::support::{Colliding, TileFactory};

pub fn on_threads<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = &Barrier::new(count);
    let work = &work;
    thread::scope(|scope| {
        let spawn = |index| {
            scope.spawn(move || {
                start.wait();
                work(index)
            })
        };
        let threads: Vec<_> = (0..count).map(spawn).collect();
        threads.into_iter().map(|it| it.join().unwrap()).collect()
    })
}

fn race_across_growth<S: BuildHasher + Default + Sync>(keys: u32) {
    const WRITERS: usize = 4;
    let tiles = TileFactory::<S>::default();
    let write = || {
        (0..keys)
            .map(|key| tiles.get(&key.to_string(), key, '.'))
            .collect()
    };
    let read = || {
        while tiles.count() < keys as usize {
            let seen = tiles.iter();
            let len = seen.len() as u32;
            for (tile, number) in seen.rev().zip((1..=len).rev()).take(40) {
                assert_eq!(tile.to_id().get(), number);
                assert_eq!(tile.name, tile.cost.to_string());
                assert_eq!(tiles.find(&tile.name, tile.cost, '.'), Some(tile));
            }
            if let Some(next) = tiles.find(&len.to_string(), len, '.') {
                assert_eq!(tiles.resolve(next.to_id()), Some(next));
            }
            thread::yield_now();
        }
        tiles.iter().collect::<Vec<_>>()
    };
    let answers = on_threads(
        WRITERS + 2,
        |index| if index < WRITERS { write() } else { read() },
    );

    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert!(
        answers[0]
            .iter()
            .map(|tile| tile.to_id().get())
            .eq(1..=keys)
    );
}

#[test]
fn racing_writers_and_readers_see_one_object_per_key_and_no_gap() {
    race_across_growth::<DefaultHashBuilder>(40_000);
}

#[test]
fn so_do_they_when_every_hash_collides() {
    race_across_growth::<Colliding>(500);
}

#[test]
fn threads_that_race_for_text_get_one_copy_of_each_string() {
    let strings: Vec<_> = (0..40_000).map(|it| format!("{it:0$}", it % 40)).collect();
    let words = StrPool::new();
    let answers = on_threads(4, |_| {
        let intern = |text: &String| {
            let found = words.intern(text);
            let newest = words.iter().next_back().unwrap();
            assert!(found == *text && words.find(&newest) == Some(newest));
            found
        };
        strings.iter().map(intern).collect::<Vec<_>>()
    });
    assert!(answers.into_iter().all(|answer| words.iter().eq(answer)));
    assert_eq!(words.text_len(), strings.concat().len());
}

#[test]
fn sixty_four_threads_leave_no_more_memory_than_one() {
    let shared = Pool::<u32>::new();
    on_threads(64, |index| {
        for key in 0..5000 {
            shared.intern(&((key + index as u32 * 7) % 5000));
        }
    });
    let alone: Pool<u32> = (0..5000).collect();
    assert_eq!(
        (shared.len(), shared.memory_usage()),
        (5000, alone.memory_usage())
    );
}

#[test]
fn constructors_run_side_by_side_and_one_value_is_kept() {
    let winners = Interner::<u8, usize>::new();
    let all_building = Barrier::new(4);
    let answers = on_threads(4, |index| {
        winners.get_or_insert_with(&0, |_| {
            all_building.wait();
            index
        })
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert_eq!((winners.len(), Some(answers[0].to_id())), (1, Id::new(1)));
}

#[test]
fn of_threads_that_all_build_a_value_one_is_told_that_it_is_new() {
    let winners = Interner::<u8, usize>::new();
    let all_building = Barrier::new(4);
    let answers = on_threads(4, |index| {
        let (winner, is_new) = winners.insert_full(&0, |_| {
            all_building.wait();
            index
        });
        assert_eq!(is_new, *winner == index);
        is_new
    });
    assert_eq!(answers.into_iter().filter(|&is_new| is_new).count(), 1);
}

#[test]
fn racing_threads_never_pass_the_limit_nor_miss_a_stored_key() {
    for _ in 0..50 {
        let numbers = Pool::<u32>::new();
        numbers.set_limit(100);
        let answers = on_threads(4, |_| {
            (0..120)
                .map(|key| numbers.try_intern(&key))
                .collect::<Vec<_>>()
        });
        for answer in answers {
            assert!(answer[..100].iter().all(Result::is_ok));
            assert!(answer[100..].iter().all(|it| *it == Err(Error::Full)));
        }
        assert_eq!(numbers.len(), 100);
    }
}
