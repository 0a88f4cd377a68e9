//! A GIF, written a picture at a time.

pub(super) struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    last: Vec<u8>,
}

impl GifWriter {
    pub(super) fn new(size: [u32; 2]) -> Result<Self, gif::EncodingError> {
        let size = size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, size, last: Vec::new() })
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        self.encoder.into_inner()
    }

    /// Pixels that have not changed are left clear, which keeps the file small and the backdrop from shimmering.
    pub(super) fn add(&mut self, picture: Vec<u8>, seconds: f32) -> Result<(), gif::EncodingError> {
        let is_new = |at: usize| self.last.get(at * 3..at * 3 + 3) != picture.get(at * 3..at * 3 + 3);
        let changed: Vec<usize> = (0..picture.len() / 3).filter(|&at| at == 0 || is_new(at)).collect();
        let colours: Vec<u8> =
            changed.iter().flat_map(|&at| [picture[at * 3], picture[at * 3 + 1], picture[at * 3 + 2], 255]).collect();
        // The palette is learnt from the changed pixels alone, and its last entry is kept for the clear ones.
        let palette = color_quant::NeuQuant::new((changed.len() / 6_000).clamp(1, 30) as i32, 255, &colours);
        let mut pixels = vec![u8::MAX; picture.len() / 3];
        for (&at, colour) in changed.iter().zip(colours.chunks(4)) {
            pixels[at] = palette.index_of(colour) as u8;
        }
        let frame = gif::Frame::from_palette_pixels(
            self.size[0],
            self.size[1],
            pixels,
            [palette.color_map_rgb(), vec![0; 3]].concat(),
            Some(u8::MAX),
        );
        self.last = picture;
        self.encoder.write_frame(&gif::Frame {
            delay: (seconds * 100.0).round() as u16,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })
    }
}
