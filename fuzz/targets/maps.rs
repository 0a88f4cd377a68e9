//! Any map that reads is written back as itself, and can be dealt.
#![no_main]

use cavein_rules::dungeon::{self, Drawing};
use cavein_rules::{Seed, Shape, entrapment, map};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for symbols in [&entrapment::SYMBOLS[..], &dungeon::SYMBOLS[..]] {
        if let Ok((grid, cells)) = map::read(text, Shape::Hex, symbols) {
            assert_eq!(map::read(&map::write(grid, symbols, cells.clone()), Shape::Hex, symbols), Ok((grid, cells)));
        }
    }
    let mut parts = text.splitn(3, '\n');
    if let (Some(Ok(elgae)), Some(Ok(tarumod)), Some(rooms)) =
        (parts.next().map(str::parse), parts.next().map(str::parse), parts.next())
        && let Ok(drawing) = Drawing::new(rooms, elgae, tarumod)
    {
        drawing.lay_out(&mut Seed(0).dice("fuzz", 0)).map();
    }
});
