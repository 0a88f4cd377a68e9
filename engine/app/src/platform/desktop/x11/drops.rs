//! Files dropped on the window. The window library takes only bare paths, where file managers offer URIs, so a proxy
//! window answers in its place. The protocol is XDND, version 5.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, WindowClass};
use x11rb::wrapper::ConnectionExt as _;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection, XdndStatus,
        uris: b"text/uri-list",
    }
}

const VERSION: u32 = 5;
const LONGEST_LIST_IN_WORDS: u32 = 1 << 18;

/// Runs until the window closes.
pub(super) fn serve(window: u32, dropped: &Sender<PathBuf>) -> Result<(), Box<dyn Error>> {
    let (x, screen) = x11rb::connect(None)?;
    let atoms = Atoms::new(&x)?.reply()?;
    let (proxy, root) = (x.generate_id()?, x.setup().roots[screen].root);
    x.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())?;
    x.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
    for owner in [proxy, window] {
        x.change_property32(PropMode::REPLACE, owner, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
    }
    let answer = |source: u32, kind: u32, data: [u32; 5]| {
        x.send_event(false, source, EventMask::NO_EVENT, ClientMessageEvent::new(32, source, kind, data))
    };
    let mut source = 0;
    loop {
        x.flush()?;
        match x.wait_for_event()? {
            Event::ClientMessage(message) => {
                let [from, _, time, ..] = message.data.as_data32();
                source = from;
                if message.type_ == atoms.XdndPosition {
                    answer(source, atoms.XdndStatus, [window, 1, 0, 0, atoms.XdndActionCopy])?;
                } else if message.type_ == atoms.XdndDrop {
                    x.convert_selection(proxy, atoms.XdndSelection, atoms.uris, atoms.XdndSelection, time)?;
                }
            }
            Event::SelectionNotify(_) => {
                let list = x.get_property(true, proxy, atoms.XdndSelection, AtomEnum::ANY, 0, LONGEST_LIST_IN_WORDS)?;
                for path in paths_in(&String::from_utf8_lossy(&list.reply()?.value)) {
                    dropped.send(path)?;
                }
                answer(source, atoms.XdndFinished, [window, 1, atoms.XdndActionCopy, 0, 0])?;
                crate::platform::wake();
            }
            _ => {}
        }
    }
}

fn paths_in(uris: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for uri in uris.lines() {
        if let Some(host_and_path) = uri.strip_prefix("file://")
            && let Some(slash) = host_and_path.find('/')
        {
            let bytes = percent_encoding::percent_decode_str(&host_and_path[slash..]).collect();
            paths.push(OsString::from_vec(bytes).into());
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_are_taken_from_a_list_of_uris() {
        let list = "# two\r\nfile:///mods/My%20Mod.zip\r\nhttps://example.org/a.zip\r\nfile://desk/jos%C3%A9.toml\r\n";
        assert_eq!(paths_in(list), [PathBuf::from("/mods/My Mod.zip"), PathBuf::from("/josé.toml")]);
    }
}
