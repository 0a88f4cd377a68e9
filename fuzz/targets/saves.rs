//! Any file opens or is refused, and one that opens can be shown, wound back and played on.
#![no_main]

use cavein_fuzz::{PACK, scratch_file};
use cavein_host::session::Session;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut session) = Session::open(PACK.clone(), &scratch_file("save.toml", bytes)) else { return };
    session.state();
    session.position().view(true);
    session.standing_if_unaided();
    session.sketch();
    let _ = session.undo();
    if let Some(wish) = session.position().legal().first() {
        let _ = session.play(wish);
    }
    session.replay();
});
