//! The terminal on Windows, where a program with a window has none unless it borrows its parent's.

use std::io::Write;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

pub(crate) fn attach() {
    // SAFETY: these take no pointers, and the handles set are the process's own.
    unsafe {
        let before = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|id| (id, GetStdHandle(id)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching would undo a redirection.
        for (id, handle) in before {
            if !handle.is_null() {
                SetStdHandle(id, handle);
            }
        }
    }
}

/// A program that was started from Explorer has nowhere to print.
pub(crate) fn show_error(text: &str) {
    let mut stderr = std::io::stderr();
    if !stderr.as_raw_handle().is_null() {
        let _ = stderr.write_all(text.as_bytes());
    } else if !text.is_empty() {
        let wide: Vec<u16> = text.encode_utf16().chain([0]).collect();
        // SAFETY: the text ends in a zero, and the owner and the title may be null.
        unsafe { MessageBoxW(std::ptr::null_mut(), wide.as_ptr(), std::ptr::null(), MB_ICONERROR) };
    }
}
