//! The menu bar. It keeps its own cursor, so that it works alike by mouse and by keyboard.

use cavein_host::content::Command;
use cavein_host::session::Session;
use cavein_host::store::Settings;
use cavein_rules::Message;
use egui::{Align, Align2, Area, Frame, Id, Label, Layout, Order, Panel, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::items::{Item, Menu, items};
use crate::ui::action::Action;
use crate::ui::games::ladder;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::{Keymap, PendingKey};
use crate::ui::kit::text::text_width;

#[derive(Default)]
pub(crate) struct MenuBar {
    open: Option<Menu>,
    /// The item that Enter would choose.
    cursor: Option<usize>,
}

impl MenuBar {
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// As from the keyboard, with the cursor on the first item.
    pub(crate) fn open(&mut self, menu: Menu) {
        self.open = Some(menu);
        self.cursor = Some(0);
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        gfx: &Gfx,
        key: &mut PendingKey,
        session: &Session,
        stage: u32,
        settings: &Settings,
    ) -> Vec<Action> {
        let mut actions = Vec::new();
        let frame = Frame::NONE.fill(gfx.style.panel).inner_margin(vec2(8.0, 0.0));
        let bar = Panel::top("menus").resizable(false).exact_size(34.0 * gfx.style.zoom).frame(frame);
        let shown = bar.show(ui, |ui| {
            let row = ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let titles = Menu::ALL.map(|menu| self.show_title(ui, gfx, menu));
                let layout = Layout::right_to_left(Align::Center);
                let status = ui.with_layout(layout, |ui| status(ui, gfx, session, stage, &mut actions)).inner;
                note_crowding(gfx, &titles, status);
                titles
            });
            row.inner
        });
        let titles = shown.inner;
        let Some(menu) = self.open else { return actions };

        let mut items = items(menu, gfx, session, settings);
        let (area, mut chosen) = self.show_items(gfx, &items, titles[menu as usize]);
        let click = gfx.ctx.input(|input| if input.pointer.any_click() { input.pointer.interact_pos() } else { None });
        if click.is_some_and(|place| !area.contains(place) && !titles.iter().any(|title| title.contains(place))) {
            self.open = None;
        }
        if let Some(press) = key.take() {
            let step = |place: usize, by: isize, count: usize| (place + count).wrapping_add_signed(by) % count;
            match press.key.as_deref() {
                Some("Left") => self.open(Menu::ALL[step(menu as usize, -1, Menu::ALL.len())]),
                Some("Right") => self.open(Menu::ALL[step(menu as usize, 1, Menu::ALL.len())]),
                Some("Up") => self.cursor = Some(self.cursor.map_or(0, |at| step(at, -1, items.len()))),
                Some("Down" | "Tab") => self.cursor = Some(self.cursor.map_or(0, |at| step(at, 1, items.len()))),
                Some("Enter" | "Space") => chosen = self.cursor,
                _ => {
                    self.open = None;
                    if let Some(command) =
                        Keymap::new(&gfx.pack, settings).in_game(session.content()).command_for(&press)
                        && press.control
                        && command != Command::Menu
                    {
                        actions.push(Action::Command(command));
                    }
                }
            }
            gfx.redraw();
        }
        if let Some(at) = chosen
            && at < items.len()
        {
            self.open = None;
            actions.push(items.swap_remove(at).action);
        }
        actions
    }

    /// Returns where it is.
    fn show_title(&mut self, ui: &mut Ui, gfx: &Gfx, menu: Menu) -> Rect {
        let style = gfx.style;
        let words = ui.painter().layout_no_wrap(gfx.text(menu.title()), style.heading(18.0), style.text);
        let (area, response) = ui.allocate_exact_size(vec2(words.size().x + 26.0, ui.available_height()), Sense::CLICK);
        let is_open = self.open == Some(menu);
        let slid_onto =
            self.is_open() && response.hovered() && mouse_moved(ui) && !response.is_pointer_button_down_on();
        if is_open && response.clicked() {
            self.open = None;
        } else if !is_open && (response.clicked() || slid_onto) {
            self.open = Some(menu);
            self.cursor = None;
        }
        if is_open || response.hovered() {
            ui.painter().rect_filled(area.shrink(2.0), 6.0, style.raised);
        }
        ui.painter().galley(area.center() - words.size() / 2.0, words, style.text);
        area
    }

    /// Returns where the menu is, and the place of the item clicked.
    fn show_items(&mut self, gfx: &Gfx, items: &[Item], title: Rect) -> (Rect, Option<usize>) {
        let style = gfx.style;
        let mut clicked = None;
        let area = Area::new(Id::unique("menu")).order(Order::Foreground).fade_in(false).fixed_pos(title.left_bottom());
        let shown = area.show(&gfx.ctx, |ui| {
            style.solid_frame().inner_margin(6).corner_radius(8).show(ui, |ui| {
                let widest = items.iter().map(|item| item_width(ui, gfx, item)).fold(0.0, f32::max);
                ui.set_width(widest.clamp(310.0 * style.zoom, gfx.ctx.content_rect().width() - 40.0));
                ui.spacing_mut().item_spacing.y = 0.0;
                for (at, item) in items.iter().enumerate() {
                    if item.begins_group && at > 0 {
                        ui.separator();
                    }
                    let (area, response) =
                        ui.allocate_exact_size(vec2(ui.available_width(), 30.0 * style.zoom), Sense::CLICK);
                    if response.hovered() && mouse_moved(ui) {
                        self.cursor = Some(at);
                    }
                    if response.clicked() {
                        clicked = Some(at);
                    }
                    draw_item(ui, gfx, item, area, self.cursor == Some(at));
                }
            });
        });
        (shown.response.rect, clicked)
    }
}

fn mouse_moved(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.delta() != Vec2::ZERO)
}

fn item_width(ui: &Ui, gfx: &Gfx, item: &Item) -> f32 {
    let label = text_width(ui.painter(), &item.label, gfx.style.body(19.0));
    let shortcut = text_width(ui.painter(), &item.shortcut, gfx.style.body(16.0));
    label + (shortcut + 44.0).max(110.0 * gfx.style.zoom)
}

fn draw_item(ui: &Ui, gfx: &Gfx, item: &Item, area: Rect, pointed: bool) {
    let (style, painter, left) = (gfx.style, ui.painter(), area.left_center());
    if pointed {
        painter.rect_filled(area, 6.0, style.border);
    }
    if item.ticked {
        painter.text(left + vec2(14.0, 0.0), Align2::CENTER_CENTER, "✓", style.heading(15.0), style.accent);
    }
    let colour = if item.dim { style.faint.gamma_multiply(0.7) } else { style.text };
    let label = painter.text(left + vec2(30.0, 0.0), Align2::LEFT_CENTER, &item.label, style.body(19.0), colour);
    let right = area.right_center() - vec2(10.0, 0.0);
    let shortcut = painter.text(right, Align2::RIGHT_CENTER, &item.shortcut, style.body(16.0), style.faint);
    if label.right() > shortcut.left() {
        gfx.note_cut_short(&item.label);
    }
}

/// If the titles run into the seed or off the screen, the widest is to blame.
fn note_crowding(gfx: &Gfx, titles: &[Rect], seed: Rect) {
    let limit = seed.left().min(gfx.ctx.content_rect().right() - seed.width());
    let widest = Menu::ALL.into_iter().zip(titles).max_by(|(_, a), (_, b)| a.width().total_cmp(&b.width()));
    if titles.iter().any(|title| title.right() > limit)
        && let Some((menu, _)) = widest
    {
        gfx.note_cut_short(&gfx.text(menu.title()));
    }
}

/// From the right: the seed, whether the game can still set a high score, and the level. Returns where the seed is.
fn status(ui: &mut Ui, gfx: &Gfx, session: &Session, stage: u32, actions: &mut Vec<Action>) -> Rect {
    let (options, style) = (session.options(), gfx.style);
    ui.spacing_mut().item_spacing.x = 18.0;
    let label = match &options.daily {
        Some(date) => Message::new("play.daily").with("date", date),
        None => Message::new("play.seed").with("seed", options.seed.0),
    };
    let mut place = Rect::from_min_size(ui.max_rect().right_top(), Vec2::ZERO);
    let content = session.content();
    if content.about.interface.seed.unwrap_or(content.features.shows_seed) || options.daily.is_some() {
        let seed = ui.add(Label::new(RichText::new(gfx.say(&label)).font(style.body(17.0))).sense(Sense::CLICK));
        place = seed.rect;
        if seed.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(gfx.text("play.copy_seed")).clicked() {
            actions.push(Action::Command(Command::CopySeed));
        }
    }
    if session.is_assisted() && session.is_scored() {
        let text = RichText::new(gfx.text("play.assisted")).font(style.body(16.0)).color(style.faint);
        ui.add(Label::new(text).truncate());
    }
    if let Some(name) = content.name_of(options, stage) {
        let (listing, levels) = (content.listing_of(options, stage), ladder(content));
        let mut words = Message::new("share.level").with("name", name);
        if let Some(at) = levels.iter().position(|&level| Some(level) == listing) {
            words =
                Message::new("play.of_ladder").with("name", name).with("number", at + 1).with("count", levels.len());
        }
        if let Some(par) = listing.and_then(|listing| listing.par) {
            words = Message::new("play.against_par")
                .with_message("name", words)
                .with("moves", session.moves_in_stage())
                .with("par", par);
        }
        ui.add(Label::new(RichText::new(gfx.say(&words)).font(style.heading(18.0)).color(style.accent)).truncate());
    }
    place
}
