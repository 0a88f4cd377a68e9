//! Raster pictures, when pictures are decoded, and what `shot` and `gif` write.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use crate::assets::*;
use crate::support::{Desk, assert_mentions};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Red on the left and blue on the right.
fn png(side: u32) -> Vec<u8> {
    let image = RgbImage::from_fn(side, side, |x, _| if x < side / 2 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Its header is sound.
fn cut_short() -> Vec<u8> {
    let whole = png(64);
    whole[..whole.len() / 2].to_vec()
}

#[test]
fn a_picture_loads_by_its_bytes_whatever_its_ending() {
    let desk = Desk::with_mod(&[("assets/e.png", "<svg viewBox='0 0 1 1'><path d='M0 0H1V1H0z' fill='red'/></svg>")]);
    desk.edit("assets/a.webp", sample("red.webp"));
    desk.edit("assets/b.png", sample("turned.jpg"));
    desk.edit("assets/c.svg", png(64));
    desk.edit("assets/d.gif", png(64));
    desk.succeed("check m --strict");
    let pack = load(&desk, &["m"]);
    for id in ["a", "b", "c", "d", "e"] {
        assert_near(pixel(&pack, id, 5, 5), RED, id);
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let desk = Desk::with_mod(&[]);
    desk.edit("assets/photo.jpg", sample("turned.jpg"));
    let pack = load(&desk, &["m"]);
    assert_eq!(pack.art["photo"].aspect(), 2.0);
    assert_near(pixel(&pack, "photo", 60, 5), RED, "the top");
    assert_near(pixel(&pack, "photo", 5, 120), BLUE, "the bottom");
}

#[test]
fn a_png_is_used_before_a_preview_of_the_same_name() {
    let desk = Desk::with_mod(&[]);
    desk.edit("assets/a.png", png(64));
    desk.edit("assets/a.webp", sample("red.webp"));
    assert_mentions(&desk.succeed("check m"), &["assets/a.webp", "assets/a.png has the same id"]);
    assert_eq!(pixel(&load(&desk, &["m"]), "a", 60, 5), BLUE);
}

#[test]
fn another_format_is_told_what_it_is_and_what_to_export() {
    for (file, bytes, what) in [
        ("a.gif", &b"GIF89a\x01\0\x01\0"[..], "GIF"),
        ("a.png", b"8BPS\0\x01\0\0", "Photoshop"),
        ("a.avif", b"\0\0\0\x1cftypavif\0\0\0\0", "AVIF"),
        ("a.svgz", b"\x1f\x8b\x08\0\0\0\0\0", "SVGZ"),
        ("a.svg", b"\x1f\x8b\x08\0\0\0\0\0", "SVGZ"),
    ] {
        let desk = Desk::with_mod(&[("content/entrapment/look.toml", "backdrop = 'a'")]);
        desk.edit(&format!("assets/{file}"), bytes);
        assert_mentions(&desk.fail("shot entrapment --mod m --out a.png"), &[file, what, "export it as PNG"]);
    }
}

#[test]
fn pixel_art_is_crisp_only_in_the_mod_that_asks() {
    let desk = Desk::with_mod(&[("mod.toml", "pixel_art = true")]);
    desk.edit("assets/crisp.png", png(2));
    desk.write("other/assets/smooth.png", png(2));
    let pack = load(&desk, &["other", "m"]);
    assert_eq!([pixel(&pack, "crisp", 31, 5), pixel(&pack, "crisp", 32, 5)], [RED, BLUE]);
    assert_near(pixel(&pack, "smooth", 31, 5), [131, 0, 124, 255], "the middle");
}

#[test]
fn a_picture_is_not_decoded_until_it_is_drawn_or_checked() {
    let desk = Desk::with_mod(&[("assets/spare.svg", "<svg")]);
    desk.edit("assets/entrapment/wizard.png", cut_short());
    desk.succeed("shot dungeon --mod m --size 160x160 --out a.png");
    let printed = desk.fail("shot entrapment --mod m --moves a1 --size 320x200 --out b.png");
    assert_mentions(&printed, &["assets/entrapment/wizard.png:1", "cut short"]);
    assert!(!desk.path("b.png").exists());
    assert_mentions(&desk.fail("check m"), &["assets/entrapment/wizard.png:1", "assets/spare.svg:1"]);
}

#[test]
fn a_faulty_picture_saved_in_a_running_game_is_reported_until_it_is_mended() {
    let desk = Desk::with_mod(&[]);
    let mut run = desk.run("entrapment --mod m");
    desk.edit("assets/mine.png", cut_short());
    run.wait_until("the problem", |run| run.problems().contains("assets/mine.png:1"));
    desk.edit("assets/mine.png", png(2));
    run.wait_until("the repair", |run| run.problems().is_empty());
}

#[test]
fn what_is_written_is_what_the_name_says() {
    let desk = Desk::new();
    for (name, format) in [("a.JPG", ImageFormat::Jpeg), ("a.webp", ImageFormat::WebP), ("a", ImageFormat::Png)] {
        desk.succeed(&format!("shot entrapment --size 160x160 --out {name}"));
        assert_eq!(image::guess_format(&std::fs::read(desk.path(name)).unwrap()).unwrap(), format);
    }
    assert_mentions(&desk.cavein("shot entrapment --out a.bmp").expect(2), &[".bmp", ".png or .jpg or .webp"]);
    assert_mentions(&desk.cavein("gif entrapment --out a.mp4").expect(2), &[".mp4", ".gif"]);
    assert!(!desk.path("a.bmp").exists() && !desk.path("a.mp4").exists());
}
