//! The menu bar. It keeps its own cursor, so that it works alike by mouse and by keyboard.

use cavein_host::content::Command;
use cavein_host::session::{Mode, Session};
use cavein_rules::Message;
use egui::{Align2, Area, Id, Order, Rect, RichText, Sense, Ui, vec2};

use super::shell::{Request, Shell};

#[derive(Clone)]
enum Deed {
    Command(Command),
    Strength(String),
    Restore,
    Unfinished,
    Story,
}

struct Item {
    label: String,
    deed: Deed,
    ticked: bool,
    dim: bool,
    /// A rule is drawn above it.
    begins_group: bool,
}

#[derive(Default)]
pub(super) struct Menus {
    /// The open menu, and the item under the cursor.
    open: Option<(usize, usize)>,
}

const TITLES: [&str; 5] = ["menu.file", "menu.edit", "menu.play", "menu.options", "menu.help"];

/// Whether a game has any use for a command.
pub(super) fn applies(command: Command, session: &Session) -> bool {
    let (content, modes) = (session.content(), session.content().modes());
    match command {
        Command::Solitaire => modes.len() > 1 && modes.contains(&Mode::Solitaire),
        Command::TwoPlayers => modes.contains(&Mode::TwoPeople),
        Command::Rival => modes.len() > 1 && modes.contains(&Mode::AgainstComputer),
        Command::Look => content.features.has_fog,
        Command::Expert => content.features.clock.is_some(),
        Command::Action(id) => content.features.actions.contains(&id),
        Command::Tutorial => content.tutorial.is_some(),
        _ => true,
    }
}

fn items(menu: usize, session: &Session, shell: &Shell) -> Vec<Item> {
    use Command::*;
    let own: Vec<Command> = session.content().features.actions.iter().copied().map(Action).collect();
    let groups: &[&[Command]] = match menu {
        0 => &[&[Open, Save], &[Title, Quit]],
        1 => &[&[Undo, Redo], &[Look, Hint], &[CopySeed, Workbench]],
        2 => &[&[NewGame, Replay, SetUp], &[Solitaire, TwoPlayers, Rival], &[Scores]],
        3 => &[&[Faster, Slower], &own, &[Expert], &[Mute, FullScreen, Settings, Mods]],
        _ => &[&[Help, Tutorial]],
    };
    let actions = session.position().view(false).actions;
    let item = |(at, &command): (usize, &Command)| {
        let ticked = match command {
            Solitaire => session.mode() == Mode::Solitaire,
            TwoPlayers => session.mode() == Mode::TwoPeople,
            Rival => session.mode() == Mode::AgainstComputer,
            Look => session.is_looking(),
            Expert => shell.settings.expert,
            Mute => shell.settings.muted,
            FullScreen => shell.settings.full_screen,
            _ => false,
        };
        let dim = match command {
            Undo => !session.can_undo(),
            Redo => !session.can_redo(),
            _ => actions.iter().any(|action| action.id == command.id() && action.refusal.is_some()),
        };
        Item { label: shell.command_name(command), deed: Deed::Command(command), ticked, dim, begins_group: at == 0 }
    };
    let mut items: Vec<Item> = groups
        .iter()
        .flat_map(|group| group.iter().filter(|&&command| applies(command, session)).enumerate().map(item))
        .collect();
    let plain =
        |id: &str, deed: Deed| Item { label: shell.text(id), deed, ticked: false, dim: false, begins_group: false };
    if menu == 0 {
        items.insert(2, plain("menu.unfinished", Deed::Unfinished));
    } else if menu == 4 && session.content().look.opening.is_some() {
        items.push(plain("menu.story", Deed::Story));
    } else if menu == 1 && session.can_restore() {
        items.push(plain("menu.restore", Deed::Restore));
    } else if menu == 2 && session.mode() == Mode::AgainstComputer {
        items.extend(session.content().about.strengths.iter().enumerate().map(|(at, (id, strength))| Item {
            label: shell.say(&Message::new("menu.strength").with("name", &*strength.name)),
            deed: Deed::Strength(id.clone()),
            ticked: session.strength().as_ref() == Some(id),
            dim: false,
            begins_group: at == 0,
        }));
    }
    items
}

impl Menus {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn open(&mut self, menu: usize) {
        self.open = Some((menu, 0));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        let look = shell.look;
        let mut anchors = Vec::new();
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (at, title) in TITLES.iter().enumerate() {
                let words = ui.painter().layout_no_wrap(shell.text(title), look.heading(18.0), look.text);
                let (area, response) =
                    ui.allocate_exact_size(vec2(words.size().x + 26.0, ui.available_height()), Sense::CLICK);
                let is_open = self.open.is_some_and(|(menu, _)| menu == at);
                if response.clicked() {
                    self.open = (!is_open).then_some((at, usize::MAX));
                } else if response.hovered()
                    && self.is_open()
                    && !is_open
                    && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO)
                    && !response.is_pointer_button_down_on()
                {
                    self.open = Some((at, usize::MAX));
                }
                if is_open || response.hovered() {
                    ui.painter().rect_filled(area.shrink(2.0), 6.0, look.raised);
                }
                ui.painter().galley(area.center() - words.size() / 2.0, words, look.text);
                anchors.push(area);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| status(ui, shell, session));
        });
        if let Some((menu, _)) = self.open {
            self.drop_down(
                shell,
                &items(menu, session, shell),
                anchors[menu],
                anchors[0].union(anchors[TITLES.len() - 1]),
            );
        }
    }

    fn drop_down(&mut self, shell: &mut Shell, items: &[Item], anchor: Rect, titles: Rect) {
        let (Some((menu, mut cursor)), look, ctx) = (self.open, shell.look, shell.ctx.clone()) else { return };
        let mut chosen = None;
        let shown = Area::new(Id::unique("menu"))
            .order(Order::Foreground)
            .fade_in(false)
            .fixed_pos(anchor.left_bottom())
            .show(&ctx, |ui| {
                look.solid_frame().inner_margin(6).corner_radius(8).show(ui, |ui| {
                    let width = |item: &Item| {
                        ui.painter().layout_no_wrap(item.label.clone(), look.body(19.0), look.text).size().x
                    };
                    let widest = items.iter().map(width).fold(0.0, f32::max) + 110.0 * look.zoom;
                    ui.set_width(widest.clamp(310.0 * look.zoom, ctx.content_rect().width() - 40.0));
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (at, item) in items.iter().enumerate() {
                        if item.begins_group && at > 0 {
                            ui.separator();
                        }
                        let (area, response) =
                            ui.allocate_exact_size(vec2(ui.available_width(), 30.0 * look.zoom), Sense::CLICK);
                        if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                            cursor = at;
                        }
                        chosen = chosen.or(response.clicked().then_some(at));
                        draw_item(ui, shell, item, area, at == cursor);
                    }
                });
            });
        let outside = ctx.input(|input| {
            input.pointer.any_click()
                && input
                    .pointer
                    .interact_pos()
                    .is_some_and(|place| !shown.response.rect.contains(place) && !titles.contains(place))
        });
        let step = |place: usize, by: isize, count: usize| {
            if place >= count { 0 } else { (place + count).wrapping_add_signed(by) % count }
        };
        self.open = Some((menu, cursor)).filter(|_| !outside);
        let Some(press) = shell.press.take().or(chosen.map(|_| Default::default())) else { return };
        match press.key.as_deref() {
            Some("Left") => self.open(step(menu, -1, TITLES.len())),
            Some("Right") => self.open(step(menu, 1, TITLES.len())),
            Some("Up") => self.open = Some((menu, step(cursor, -1, items.len()))),
            Some("Down" | "Tab") => self.open = Some((menu, step(cursor, 1, items.len()))),
            Some("Enter" | "Space") => chosen = Some(cursor),
            _ => {
                self.open = None;
                shell.requests.extend(
                    shell
                        .command_for(&press)
                        .filter(|&command| press.control && command != Command::Menu)
                        .map(Request::Command),
                );
            }
        }
        if let Some(item) = chosen.and_then(|at| items.get(at)) {
            self.open = None;
            shell.ask(match item.deed.clone() {
                Deed::Command(command) => Request::Command(command),
                Deed::Strength(id) => Request::Strength(id),
                Deed::Restore => Request::Restore,
                Deed::Unfinished => Request::Unfinished,
                Deed::Story => Request::Story,
            });
        }
        shell.keep_moving();
    }
}

fn draw_item(ui: &Ui, shell: &Shell, item: &Item, area: Rect, pointed: bool) {
    let (look, painter) = (shell.look, ui.painter());
    if pointed {
        painter.rect_filled(area, 6.0, look.border);
    }
    if item.ticked {
        painter.text(area.left_center() + vec2(14.0, 0.0), Align2::CENTER_CENTER, "✓", look.heading(15.0), look.accent);
    }
    painter.text(
        area.left_center() + vec2(30.0, 0.0),
        Align2::LEFT_CENTER,
        &item.label,
        look.body(19.0),
        if item.dim { look.faint.gamma_multiply(0.7) } else { look.text },
    );
    if let Deed::Command(command) = item.deed {
        painter.text(
            area.right_center() - vec2(10.0, 0.0),
            Align2::RIGHT_CENTER,
            shell.shortcut(command),
            look.body(16.0),
            look.faint,
        );
    }
}

fn status(ui: &mut Ui, shell: &mut Shell, session: &Session) {
    let (options, look) = (session.options(), shell.look);
    ui.spacing_mut().item_spacing.x = 18.0;
    let label = options.daily.as_ref().map_or(Message::new("play.seed").with("seed", options.seed.0), |date| {
        Message::new("play.daily").with("date", date)
    });
    let seed = ui.add(egui::Label::new(RichText::new(shell.say(&label)).font(look.body(17.0))).sense(Sense::CLICK));
    if seed.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(shell.text("play.copy_seed")).clicked() {
        shell.ask(Request::Command(Command::CopySeed));
    }
    if session.is_assisted() && session.is_scored() {
        ui.add(
            egui::Label::new(RichText::new(shell.text("play.assisted")).font(look.body(16.0)).color(look.faint))
                .truncate(),
        );
    }
}
