//! What the window library leaves undone on Windows. Each system's `Desktop` has the same methods.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::{Mutex, PoisonError};

use egui::{Pos2, Rect, pos2, vec2};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::HiDpi::GetDpiForSystem;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::keyboard::Stroke;
use super::screen::Screen;

/// The bits of a mouse message that say that the left, right or middle button is down.
const ANY_BUTTON: WPARAM = 0x13;

const QUIETLY: u32 = SWP_NOZORDER | SWP_NOACTIVATE;

static DROPPED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn screen() -> Option<Screen> {
    let (mut work, mut frame) = (RECT::default(), RECT::default());
    // SAFETY: each pointer is to a RECT, as the call expects.
    unsafe {
        // Until this is said, every size is reported as if the scale were 100%.
        SetProcessDPIAware();
        SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut work).cast(), 0);
        AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0);
        let size = |area: RECT| vec2((area.right - area.left) as f32, (area.bottom - area.top) as f32);
        let [x, y, width, height] = [SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN]
            .map(|metric| GetSystemMetrics(metric) as f32);
        Some(Screen {
            room: size(work) - size(frame),
            desktop: Rect::from_min_size(pos2(x, y), vec2(width, height)),
            scale: GetDpiForSystem() as f32 / 96.0,
        })
    }
}

/// Hears each message before the window library does.
unsafe extern "system" fn hear(window: HWND, message: u32, w: WPARAM, l: LPARAM, _: usize, _: usize) -> LRESULT {
    // SAFETY: the arguments are those of a real message, and each buffer is as long as it is said to be.
    unsafe {
        match message {
            // The library would read each file whole, and abort at a folder.
            WM_DROPFILES => {
                let files = w as HDROP;
                for at in 0..DragQueryFileW(files, u32::MAX, null_mut(), 0) {
                    let mut path = vec![0; DragQueryFileW(files, at, null_mut(), 0) as usize + 1];
                    let length = DragQueryFileW(files, at, path.as_mut_ptr(), path.len() as u32);
                    let path = OsString::from_wide(&path[..length as usize]);
                    DROPPED.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
                }
                DragFinish(files);
                return 0;
            }
            // A window that has captured the mouse is told of a release anywhere.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => drop(SetCapture(window)),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if w & ANY_BUTTON == 0 => drop(ReleaseCapture()),
            _ => {}
        }
        DefSubclassProc(window, message, w, l)
    }
}

pub(super) struct Desktop {
    window: HWND,
    /// Its style and its frame before it filled the screen.
    windowed: Option<(i32, RECT)>,
}

// SAFETY, throughout: the window belongs to this thread and outlives this, and pointers are to locals.
impl Desktop {
    /// Of the window that this thread draws in. It is moved wholly onto its monitor, which Windows does not see to.
    pub(super) fn current() -> Self {
        let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
        unsafe { SetWindowSubclass(window, Some(hear), 0, 0) };
        let desktop = Self { window, windowed: None };
        let (frame, work) = (desktop.frame(), desktop.monitor().rcWork);
        let x = (frame.left - (frame.right - work.right).max(0)).max(work.left);
        let y = (frame.top - (frame.bottom - work.bottom).max(0)).max(work.top);
        desktop.move_to([x, y]);
        desktop
    }

    fn frame(&self) -> RECT {
        let mut frame = RECT::default();
        unsafe { GetWindowRect(self.window, &mut frame) };
        frame
    }

    fn monitor(&self) -> MONITORINFO {
        let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        unsafe { GetMonitorInfoW(MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST), &mut monitor) };
        monitor
    }

    pub(super) fn has_events(&self) -> Option<bool> {
        // The high word has what is in the queue now.
        Some(unsafe { GetQueueStatus(QS_ALLINPUT) } >> 16 != 0)
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        Vec::new()
    }

    pub(super) fn unreported_release(&self) -> Option<Pos2> {
        None
    }

    pub(super) fn corner(&self) -> Option<[i32; 2]> {
        let frame = self.frame();
        Some([frame.left, frame.top])
    }

    pub(super) fn move_to(&self, [x, y]: [i32; 2]) {
        unsafe { SetWindowPos(self.window, null_mut(), x, y, 0, 0, QUIETLY | SWP_NOSIZE) };
    }

    /// The library would always fill the main monitor, and never give the old size back.
    pub(super) fn set_full_screen(&mut self, on: bool) {
        let (style, area) = if on {
            let style = unsafe { GetWindowLongW(self.window, GWL_STYLE) };
            self.windowed = Some((style, self.frame()));
            (style & !(WS_OVERLAPPEDWINDOW as i32), self.monitor().rcMonitor)
        } else if let Some(windowed) = self.windowed.take() {
            windowed
        } else {
            return;
        };
        let (width, height) = (area.right - area.left, area.bottom - area.top);
        unsafe {
            SetWindowLongW(self.window, GWL_STYLE, style);
            SetWindowPos(self.window, null_mut(), area.left, area.top, width, height, QUIETLY | SWP_FRAMECHANGED);
        }
    }

    pub(super) fn dropped_files(&self) -> Vec<PathBuf> {
        std::mem::take(&mut DROPPED.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
