//! loom's mutex in the place of our lock, whose waiting loom could not explore to an end.

use loom::sync::Mutex;
pub(crate) use loom::sync::MutexGuard as Guard;

const NEVER_POISONED: &str = "a model ends at its first panic";

pub(crate) struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.0.lock().expect(NEVER_POISONED)
    }

    pub(crate) fn try_lock(&self) -> Option<Guard<'_, T>> {
        self.0.try_lock().ok()
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().expect(NEVER_POISONED)
    }

    pub(crate) fn into_inner(self) -> T {
        self.0.into_inner().expect(NEVER_POISONED)
    }
}
