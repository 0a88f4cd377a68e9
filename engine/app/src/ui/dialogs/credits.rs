//! Who made this program, and the licences that it must carry.

use cavein_host::Edition;
use cavein_rules::Message;

use super::page::Page;
use crate::ui::kit::widgets::paragraph;

const LICENCE: &str = include_str!("../../../../../LICENSE");
/// Written by packaging/licences.
const THIRD_PARTY: &str = include_str!("../../../../../packaging/THIRD-PARTY.txt");

pub(crate) fn credits_and_licences(edition: Option<&Edition>) -> String {
    let mut text = String::new();
    if let Some(Edition { name, version, author, credits, licences, .. }) = edition {
        text = format!("{name} {version}\n{author}\n\n{}\n\n{licences}", credits.trim());
    }
    text + &format!("======== Cave-In ========\n\n{LICENCE}\n{THIRD_PARTY}")
}

#[derive(Default)]
pub(crate) struct Credits {
    /// Those of the licences, while they are shown.
    lines: Option<Vec<String>>,
}

impl Credits {
    pub(super) fn show(&mut self, page: &mut Page) {
        let gfx = page.gfx;
        let Some(edition) = gfx.pack.edition() else {
            page.closed = true;
            return;
        };
        page.title(edition.name.clone(), 880.0);
        if let Some(lines) = &self.lines {
            let area = egui::ScrollArea::both().auto_shrink(false).max_height(gfx.ctx.content_rect().height() * 0.55);
            let height = page.ui.text_style_height(&egui::TextStyle::Monospace);
            area.show_rows(page.ui, height, lines.len(), |ui, range| {
                for line in &lines[range] {
                    ui.add(egui::Label::new(egui::RichText::new(line).monospace()).extend());
                }
            });
        } else {
            page.body(0.0, |ui, _| {
                let id = if edition.author.is_empty() { "credits.version" } else { "credits.version_by" };
                gfx.subheading(
                    ui,
                    gfx.say(&Message::new(id).with("version", &edition.version).with("author", &edition.author)),
                );
                paragraph(ui, edition.credits.trim());
                gfx.note(ui, gfx.text("credits.engine"));
                if gfx.small_button(ui, "credits.licences") {
                    self.lines = Some(credits_and_licences(Some(edition)).lines().map(String::from).collect());
                }
            });
        }
        page.buttons(&["button.close"]);
    }
}
