//! Flyweight's saved pools of strings.

use flyweight::{Id, PackedStrPool, StrPool};
use peers::contenders::last_byte;
use peers::saved::Format;

pub struct Packed;

impl Format for Packed {
    const NAME: &str = "flyweight";
    const BORROWS: bool = true;
    type Table<'b> = PackedStrPool<'b>;
    type Handle = Id<str>;

    fn save(texts: &[&str]) -> Vec<u8> {
        let pool: StrPool = texts.iter().collect();
        pool.pack().to_bytes()
    }

    fn open(bytes: &[u8]) -> PackedStrPool<'_> {
        PackedStrPool::from_bytes(bytes).expect("it is whole")
    }

    #[inline]
    fn find(pool: &PackedStrPool<'_>, text: &str) -> Option<Id<str>> {
        pool.id_of(text)
    }

    #[inline]
    fn read(pool: &mut PackedStrPool<'_>, id: Id<str>) -> u32 {
        last_byte(&pool[id])
    }
}

pub struct Postcard;

impl Format for Postcard {
    const NAME: &str = "flyweight-postcard";
    const BORROWS: bool = false;
    type Table<'b> = StrPool;
    type Handle = Id<str>;

    fn save(texts: &[&str]) -> Vec<u8> {
        let pool: StrPool = texts.iter().collect();
        postcard::to_allocvec(&pool).expect("it is a list of strings")
    }

    fn open(bytes: &[u8]) -> StrPool {
        postcard::from_bytes(bytes).expect("it is whole")
    }

    #[inline]
    fn find(pool: &StrPool, text: &str) -> Option<Id<str>> {
        pool.id_of(text)
    }

    #[inline]
    fn read(pool: &mut StrPool, id: Id<str>) -> u32 {
        last_byte(&pool[id])
    }
}
