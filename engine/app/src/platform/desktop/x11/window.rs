//! The window's place and state, asked through a connection of our own.

use egui::{Pos2, pos2};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, KeyButMask};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    Atoms: AtomsCookie { XdndAware, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

/// How many ids may lie between the window's and its drawable's.
const MOST_IDS_BETWEEN: u32 = 64;

pub(super) struct Window {
    pub(super) id: u32,
    root: u32,
    connection: RustConnection,
    atoms: Atoms,
}

impl Window {
    /// The window library does not give its window's id. A client's ids are given out in order, and the window is the
    /// one that is marked as taking drops.
    pub(super) fn made_before(drawable: u32) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let atoms = Atoms::new(&connection).ok()?.reply().ok()?;
        let is_marked = |&id: &u32| {
            let asked = connection.get_property(false, id, atoms.XdndAware, AtomEnum::ANY, 0, 1);
            asked.is_ok_and(|cookie| cookie.reply().is_ok_and(|property| property.value_len > 0))
        };
        let id = (drawable.saturating_sub(MOST_IDS_BETWEEN)..=drawable).rev().find(is_marked)?;
        Some(Self { id, root: connection.setup().roots.get(screen)?.root, connection, atoms })
    }

    /// Where the mouse is, unless a button is down.
    pub(super) fn idle_mouse(&self) -> Option<Pos2> {
        let mouse = self.connection.query_pointer(self.id).ok()?.reply().ok()?;
        let is_down = mouse.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3);
        (!is_down).then_some(pos2(mouse.win_x.into(), mouse.win_y.into()))
    }

    /// Inside its frame, which is how a window with static gravity is placed.
    pub(super) fn corner(&self) -> Option<[i32; 2]> {
        let inside = self.connection.translate_coordinates(self.id, self.root, 0, 0).ok()?.reply().ok()?;
        Some([inside.dst_x.into(), inside.dst_y.into()])
    }

    pub(super) fn move_to(&self, [x, y]: [i32; 2]) {
        let _ = self.connection.configure_window(self.id, &ConfigureWindowAux::new().x(x).y(y));
        let _ = self.connection.flush();
    }

    pub(super) fn set_full_screen(&self, on: bool) {
        let wish = [on.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
        let message = ClientMessageEvent::new(32, self.id, self.atoms._NET_WM_STATE, wish);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let _ = self.connection.send_event(false, self.root, manager, message);
        let _ = self.connection.flush();
    }
}
