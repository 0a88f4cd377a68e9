//! The theme, as colours and fonts for drawing and for egui's widgets.

use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::assets::Fonts;
use cavein_host::content::Colour;
use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2,
};

pub(crate) fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue).gamma_multiply(f32::from(alpha) / 255.0)
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) night: Color32,
    pub(crate) panel: Color32,
    pub(crate) raised: Color32,
    pub(crate) border: Color32,
    pub(crate) text: Color32,
    pub(crate) faint: Color32,
    pub(crate) accent: Color32,
    pub(crate) paper: Color32,
    pub(crate) ink: Color32,
    pub(crate) good: Color32,
    pub(crate) bad: Color32,
    /// The player's text size, where 1 is the usual.
    pub(crate) zoom: f32,
}

impl Style {
    pub(crate) fn new(pack: &Pack, text_size: u16) -> Self {
        let theme = &pack.theme.colours;
        Self {
            night: colour(theme.night),
            panel: colour(theme.panel),
            raised: colour(theme.raised),
            border: colour(theme.border),
            text: colour(theme.text),
            faint: colour(theme.faint),
            accent: colour(theme.accent),
            paper: colour(theme.paper),
            ink: colour(theme.ink),
            good: colour(theme.good),
            bad: colour(theme.bad),
            zoom: f32::from(text_size.clamp(80, 150)) / 100.0,
        }
    }

    pub(crate) fn body(&self, size: f32) -> FontId {
        FontId::proportional((size * self.zoom).round())
    }

    pub(crate) fn heading(&self, size: f32) -> FontId {
        FontId::new((size * self.zoom).round(), heading_family())
    }

    pub(crate) fn frame(&self) -> egui::Frame {
        egui::Frame::new()
            .fill(self.panel)
            .stroke(Stroke::new(1.5_f32, self.border))
            .corner_radius(12)
            .inner_margin(Margin::symmetric(16, 10))
    }

    /// For what lies over other text, and so must hide it.
    pub(crate) fn solid_frame(&self) -> egui::Frame {
        self.frame().fill(self.night.blend(self.panel))
    }

    pub(crate) fn apply(&self, ctx: &egui::Context) {
        // A click counts however slow the hand or the frame.
        ctx.options_mut(|options| {
            options.input_options.max_click_duration = f64::INFINITY;
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        // Glyphs are drawn unfiltered, which would make a scaled disc from their atlas ragged.
        ctx.tessellation_options_mut(|options| options.prerasterized_discs = false);
        ctx.all_styles_mut(|style| {
            style.text_styles = [
                (TextStyle::Small, self.body(16.0)),
                (TextStyle::Body, self.body(19.0)),
                (TextStyle::Button, self.heading(18.0)),
                (TextStyle::Heading, self.heading(30.0)),
                (TextStyle::Monospace, FontId::monospace((13.0 * self.zoom).round())),
            ]
            .into();
            style.animation_time = 0.0;
            style.scroll_animation = egui::style::ScrollAnimation::none();
            style.interaction.selectable_labels = false;
            style.interaction.tooltip_delay = 0.15;
            let spacing = &mut style.spacing;
            spacing.item_spacing = vec2(8.0, 8.0);
            spacing.button_padding = vec2(10.0, 4.0);
            spacing.interact_size = vec2(44.0, 28.0);
            spacing.icon_width = 22.0;
            spacing.icon_width_inner = 13.0;
            spacing.icon_spacing = 8.0;
            spacing.slider_width = 220.0;
            spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
            spacing.scroll.fade.strength = 0.0;
            #[cfg(debug_assertions)]
            {
                style.debug.show_unaligned = false;
            }
            self.paint_widgets(&mut style.visuals);
        });
    }

    fn paint_widgets(&self, visuals: &mut egui::Visuals) {
        *visuals = egui::Visuals::dark();
        // Glyphs placed between pixels would be blurred.
        visuals.text_options.subpixel_binning = false;
        // Between what suits light text on a dark ground and what suits the reverse, since both are on screen.
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.75);
        visuals.window_fill = self.solid_frame().fill;
        visuals.window_stroke = self.frame().stroke;
        visuals.panel_fill = self.solid_frame().fill;
        visuals.extreme_bg_color = self.night;
        visuals.faint_bg_color = self.raised.gamma_multiply(0.35);
        visuals.popup_shadow = Shadow::NONE;
        visuals.selection.bg_fill = self.border;
        visuals.selection.stroke = Stroke::new(2.0_f32, self.accent);
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = self.accent;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, self.panel, Stroke::new(1.0_f32, self.raised)),
            (&mut widgets.inactive, self.raised, Stroke::new(1.0_f32, self.border)),
            (&mut widgets.hovered, self.border, Stroke::new(1.5_f32, self.faint)),
            (&mut widgets.active, self.border, Stroke::new(2.5_f32, self.accent)),
            (&mut widgets.open, self.border, Stroke::new(1.5_f32, self.accent)),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = edge;
            widget.fg_stroke = Stroke::new(2.0_f32, self.text);
            widget.corner_radius = CornerRadius::same(6);
            widget.expansion = 0.0;
        }
    }
}

pub(crate) fn heading_family() -> FontFamily {
    FontFamily::Name("heading".into())
}

/// A font with no others to fall back on.
pub(super) fn family_of_one(font: &str) -> FontFamily {
    FontFamily::Name(format!("only {font}").into())
}

pub(crate) fn set_fonts(ctx: &egui::Context, fonts: &Fonts) {
    let mut definitions = FontDefinitions::empty();
    for (family, list) in [
        (FontFamily::Proportional, &fonts.text),
        (heading_family(), &fonts.heading),
        (FontFamily::Monospace, &fonts.code),
    ] {
        for font in list {
            let data = || {
                Arc::new(
                    font.built_in().map_or_else(|| FontData::from_owned(font.bytes().into()), FontData::from_static),
                )
            };
            definitions.font_data.entry(font.name.clone()).or_insert_with(data);
            definitions.families.insert(family_of_one(&font.name), vec![font.name.clone()]);
        }
        definitions.families.insert(family, list.iter().map(|font| font.name.clone()).collect());
    }
    ctx.set_fonts(definitions);
}
