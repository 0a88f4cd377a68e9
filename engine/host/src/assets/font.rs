//! The theme's fonts.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::Theme;
use crate::content::reader::{Document, Reader};
use crate::files::File;
use crate::problem::unknown;

const BUILT_IN: [&str; 5] = ["libertinus", "libertinus-bold", "dejavu", "dejavu-bold", "dejavu-mono"];

static LIBERTINUS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf"));
static LIBERTINUS_BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Bold.otf"));

#[derive(Clone, Debug)]
pub struct Font {
    pub name: String,
    file: Option<Arc<File>>,
}

impl Font {
    /// `None` for a mod's font, whose bytes do not last for ever.
    pub fn built_in(&self) -> Option<&'static [u8]> {
        Self::built_in_named(&self.name)
    }

    pub fn built_in_named(name: &str) -> Option<&'static [u8]> {
        match name {
            "libertinus" => Some(LIBERTINUS),
            "libertinus-bold" => Some(LIBERTINUS_BOLD),
            "dejavu" => Some(dejavu::sans::regular()),
            "dejavu-bold" => Some(dejavu::sans::bold()),
            "dejavu-mono" => Some(dejavu::sans_mono::regular()),
            _ => None,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.file.as_ref().map(|file| &file.source.bytes[..]).or(self.built_in()).unwrap_or_default()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && (self.file.is_none() || self.bytes() == other.bytes())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fonts {
    pub text: Vec<Font>,
    pub heading: Vec<Font>,
    pub code: Vec<Font>,
}

impl Fonts {
    /// `files` are the font files, by their paths under assets/.
    pub(crate) fn read(
        theme: Option<&Document<Theme>>,
        mut files: BTreeMap<String, Arc<File>>,
        reader: &mut Reader,
    ) -> Self {
        let known: Vec<String> = BUILT_IN.into_iter().map(String::from).chain(files.keys().cloned()).collect();
        files.retain(|_, file| {
            // The text renderer panics on a font without these.
            let usable = ttf_parser::Face::parse(&file.source.bytes, 0)
                .is_ok_and(|face| face.height() > 0 && face.tables().cmap.is_some());
            if !usable {
                reader.problems.push(file.source.problem(None, "this is not a sound TTF or OTF font"));
            }
            usable
        });
        let mut list = |key: &str, names: fn(&Theme) -> &[String]| {
            let names = theme.map_or(&[][..], |theme| names(&theme.value));
            for (theme, name) in theme.into_iter().cycle().zip(names).filter(|(_, name)| !known.contains(name)) {
                reader.report(theme.at(&["fonts", key]), unknown("font", name, &known));
            }
            // DejaVu comes last in every list, so that the interface's own symbols can always be drawn.
            let fonts = names
                .iter()
                .map(String::as_str)
                .chain(["dejavu"])
                .map(|name| Font { name: name.into(), file: files.get(name).cloned() });
            fonts.filter(|font| font.file.is_some() || BUILT_IN.contains(&font.name.as_str())).collect()
        };
        Self {
            text: list("text", |theme| &theme.fonts.text),
            heading: list("heading", |theme| &theme.fonts.heading),
            code: list("code", |theme| &theme.fonts.code),
        }
    }

    /// Finds the characters of a text that would be drawn as boxes.
    pub(crate) fn missing_glyphs(&self) -> impl Fn(&str) -> String {
        let lists = [&self.text, &self.heading].map(|fonts| {
            fonts.iter().filter_map(|font| ttf_parser::Face::parse(font.bytes(), 0).ok()).collect::<Vec<_>>()
        });
        move |text| {
            let lacking = |c: &char| {
                !needs_no_glyph(*c) && lists.iter().any(|faces| faces.iter().all(|face| face.glyph_index(*c).is_none()))
            };
            text.chars().filter(lacking).collect::<indexmap::IndexSet<char>>().into_iter().collect()
        }
    }
}

/// Spaces, and what only steers the layout: the soft hyphen, joiners, marks of direction and variation selectors.
fn needs_no_glyph(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{FEFF}')
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}')
}
