//! Programs that must not compile, and the messages that their authors read.
//!
//! The messages are compared only on the compiler that wrote the snapshots, because rustc rewords
//! its own. `.ci/run` does that. After a change, write new ones with `TRYBUILD=overwrite`.

#[test]
#[ignore = "needs the compiler that wrote the snapshots"]
fn each_mistake_gets_its_message() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("errors/derive/*.rs");
    cases.compile_fail("errors/safety/*.rs");
}
