//! Rows are read back as the letters seen, from left to right.

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, RawInput, TextFormat, Ui};

use super::*;
use crate::ui::kit::style::family_of_one;

/// The texts of one frame, drawn with the fonts of the base game.
fn drawn(mut show: impl FnMut(&mut Ui)) -> Vec<Arc<Galley>> {
    let mut fonts = FontDefinitions::empty();
    for name in ["libertinus", "dejavu"] {
        let bytes = cavein_host::assets::Font::built_in_named(name).unwrap();
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.entry(FontFamily::Proportional).or_default().push(name.into());
        fonts.families.insert(family_of_one(name), vec![name.into()]);
    }
    let ctx = Context::default();
    ctx.set_fonts(fonts);
    let mut output = ctx.run_ui(RawInput::default(), |ui| {
        show(ui);
        mend_frame(ui.ctx());
    });
    output.textures_delta.clear();
    let shapes = output.shapes.into_iter();
    shapes.filter_map(|part| if let Shape::Text(text) = part.shape { Some(text.galley) } else { None }).collect()
}

fn job(text: &str, width: f32) -> LayoutJob {
    LayoutJob::simple(text.into(), FontId::proportional(20.0), Color32::WHITE, width)
}

/// As by code that knows nothing of this module.
fn painted(job: LayoutJob) -> Arc<Galley> {
    drawn(|ui| ui.painter().galley(egui::Pos2::ZERO, ui.painter().layout_job(job.clone()), Color32::WHITE)).remove(0)
}

fn seen(galley: &Galley) -> Vec<String> {
    galley.rows.iter().map(|row| row.text()).collect()
}

fn backwards(text: &str) -> String {
    text.chars().rev().collect()
}

#[test]
fn numbers_names_brackets_and_stops_take_their_places() {
    let (hello, world, go) = (backwards("שלום"), backwards("עולם"), backwards("اذهب"));
    for (text, expected) in [
        ("שלום עולם 12", format!("12 {world} {hello}")),
        ("שלום (עולם)!", format!("!({world}) {hello}")),
        ("اذهب b3.", format!(".b3 {go}")),
        ("Morphius اذهب اذهب!", format!("!{go} {go} Morphius")),
        ("اذهب ١٢٣", format!("١٢٣ {go}")),
        ("Well done, שלום עולם, you win!", format!("Well done, {world} {hello}, you win!")),
        ("\u{200E}Bob שלום!", format!("Bob {hello}!")),
    ] {
        assert_eq!(seen(&painted(job(text, f32::INFINITY))), [expected]);
    }
}

#[test]
fn a_label_in_a_tooltip_or_dialog_is_reached() {
    let texts = drawn(|ui| {
        let area = egui::Area::new(egui::Id::unique("dialog")).order(egui::Order::Tooltip);
        // An area is invisible in the pass that measures it.
        ui.ctx().request_discard("measuring");
        area.show(ui.ctx(), |ui| ui.label("اذهب b3"));
    });
    assert_eq!(seen(&texts[0]), [format!("b3 {}", backwards("اذهب"))]);
}

#[test]
fn a_wrapped_paragraph_begins_on_the_top_row_and_aligns_right() {
    let text = "אחת שתיים שלוש ארבע חמש שש שבע שמונה תשע";
    let galley = painted(job(text, 150.0));
    assert!(galley.rows.len() > 1);
    assert_eq!(seen(&galley).iter().map(|row| backwards(row)).collect::<Vec<_>>().join(" "), text);
    assert!(galley.rows.iter().all(|row| (row.rect().right() - galley.rect.right()).abs() <= 1.0));
}

#[test]
fn text_that_is_cut_short_keeps_its_beginning() {
    let mut job = job("אחת שתיים שלוש ארבע חמש", 100.0);
    job.wrap.max_rows = 1;
    let row = backwards(&seen(&painted(job))[0]);
    assert!(row.starts_with("אחת ש") && row.ends_with('…'), "{row}");
}

#[test]
fn letters_appear_from_the_right_in_their_joined_forms() {
    let text = "ممتع جدا";
    let whole = painted(job(text, 500.0));
    for (letters, (split, _)) in text.char_indices().enumerate().take(5) {
        let mut job = LayoutJob::default();
        job.append(&text[..split], 0.0, TextFormat::simple(FontId::proportional(20.0), Color32::WHITE));
        job.append(&text[split..], 0.0, TextFormat::simple(FontId::proportional(20.0), Color32::TRANSPARENT));
        let part = painted(job);
        let sizes = |galley: &Galley| galley.rows[0].glyphs.iter().map(|glyph| glyph.uv_rect.size).collect::<Vec<_>>();
        assert_eq!(sizes(&part), sizes(&whole));
        let quads = part.rows[0].visuals.mesh.vertices.chunks(4).rev();
        let visible: Vec<bool> = quads.map(|quad| quad[0].color == Color32::WHITE).collect();
        assert_eq!(visible, (0..7).map(|at| at < letters).collect::<Vec<_>>());
    }
}

#[test]
fn a_soft_hyphen_shows_only_where_it_is_used() {
    let text = "Animations\u{AD}geschwindigkeit";
    assert_eq!(seen(&painted(job(text, 400.0))), ["Animationsgeschwindigkeit"]);
    assert_eq!(seen(&painted(job(text, 170.0))), ["Animations-", "geschwindigkeit"]);
}

#[test]
fn other_text_is_left_as_egui_laid_it_out() {
    let mut own = None;
    let texts = drawn(|ui| {
        let galley = ui.painter().layout_job(job("Déjà vu, Ελλάδα…", 80.0));
        ui.painter().galley(egui::Pos2::ZERO, galley.clone(), Color32::WHITE);
        own = Some(galley);
    });
    assert!(Arc::ptr_eq(&texts[0], &own.unwrap()));
}

#[test]
fn odd_text_keeps_to_its_rows() {
    let odd: Vec<char> =
        "אبلا١कि्\u{AD}\u{64E}\u{200D}\u{200F}\u{202E}\u{202C}\u{2067}\u{2069}\u{2029}\n\r\t (a1ـ😀".chars().collect();
    let mut dice = cavein_rules::Seed(1).dice("text", 0);
    drawn(|ui| {
        for round in 0..2000 {
            let text: String = (0..round % 23).filter_map(|_| dice.pick(&odd).copied()).collect();
            let mut job = job(&text, [0.0, 9.0, 40.0, f32::INFINITY][round % 4]);
            job.wrap.max_rows = round % 5;
            let galley = lay_out(ui.ctx(), job.clone());
            assert!(galley.rows.len() <= job.wrap.max_rows && galley.rect.is_finite(), "{text:?}");
            ui.painter().galley(egui::Pos2::ZERO, ui.painter().layout_job(job), Color32::WHITE);
        }
    });
}
