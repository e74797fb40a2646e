//! The renderer that one would write first: the plain loop, and libraries' default encoders.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use doomfire::{Palette, Recipe};

use crate::contract;

const ROWS: usize = 84;

/// Takes the columns, the scale, the frames, and a GIF or a folder to write.
pub(crate) fn run(args: &[&str]) {
    let [columns, scale, frames] = [0, 1, 2].map(|n| args[n].parse::<usize>().unwrap());
    let (width, height) = (columns * scale, ROWS * scale);
    let pictures = grids(columns, frames).map(|grid| enlarge(grid, columns, scale));
    match args[3] {
        path if path.ends_with(".gif") => write_gif(path.as_ref(), width, height, pictures),
        folder => write_pngs(folder.as_ref(), width, height, pictures),
    }
}

pub(crate) fn ticks_alone(columns: usize, ticks: usize) -> Vec<u8> {
    let (mut grid, mut generator) = (vec![0; columns * ROWS], contract::generator(0));
    (0..ticks).for_each(|_| contract::classic_tick(&mut grid, columns, 35, &mut generator));
    grid
}

fn grids(columns: usize, frames: usize) -> impl Iterator<Item = Vec<u8>> {
    let (mut grid, mut generator) = (vec![0; columns * ROWS], contract::generator(0));
    (0..frames).map(move |_| {
        contract::classic_tick(&mut grid, columns, 35, &mut generator);
        grid.clone()
    })
}

fn enlarge(grid: Vec<u8>, columns: usize, scale: usize) -> Vec<u8> {
    if scale == 1 {
        return grid;
    }
    let mut pixels = Vec::with_capacity(grid.len() * scale * scale);
    for row in grid.chunks(columns) {
        let start = pixels.len();
        row.iter().for_each(|&cell| pixels.extend(std::iter::repeat_n(cell, scale)));
        (1..scale).for_each(|_| pixels.extend_from_within(start..start + columns * scale));
    }
    pixels
}

fn write_gif(path: &Path, width: usize, height: usize, pictures: impl Iterator<Item = Vec<u8>>) {
    let palette = Palette::default().colors().map(|color| color.to_rgb());
    encode_gif(path, (width as u16, height as u16), palette.as_flattened(), None, pictures);
}

/// Any recipe's frames as the plain renderer would store them, for gifsicle to work on.
pub(crate) fn write_gif_of(recipe: &Recipe, path: &Path) {
    let colors = recipe.frame(0).colors().to_vec();
    let palette: Vec<_> = colors.iter().flat_map(|color| &color[..3]).copied().collect();
    let size = (recipe.width() as u16, recipe.height() as u16);
    let pictures = recipe.frames().map(|frame| frame.to_indices());
    encode_gif(path, size, &palette, (colors[0][3] == 0).then_some(0), pictures);
}

fn encode_gif(
    path: &Path,
    (width, height): (u16, u16),
    palette: &[u8],
    transparent: Option<u8>,
    pictures: impl Iterator<Item = Vec<u8>>,
) {
    let file = BufWriter::new(File::create(path).unwrap());
    let mut gif = gif::Encoder::new(file, width, height, palette).unwrap();
    gif.set_repeat(gif::Repeat::Infinite).unwrap();
    let dispose =
        transparent.map_or(gif::DisposalMethod::Keep, |_| gif::DisposalMethod::Background);
    let plain = gif::Frame { width, height, delay: 4, transparent, dispose, ..Default::default() };
    for picture in pictures {
        gif.write_frame(&gif::Frame { buffer: Cow::Owned(picture), ..plain.clone() }).unwrap();
    }
    gif.into_inner().unwrap().flush().unwrap();
}

fn write_pngs(folder: &Path, width: usize, height: usize, pictures: impl Iterator<Item = Vec<u8>>) {
    let palette = *Palette::default().colors();
    fs::create_dir_all(folder).unwrap();
    for (number, picture) in pictures.enumerate() {
        let rgb: Vec<_> = picture.iter().map(|&heat| palette[usize::from(heat)].to_rgb()).collect();
        let path = folder.join(format!("frame_{number:04}.png"));
        let (width, height) = (width as u32, height as u32);
        image::save_buffer(path, rgb.as_flattened(), width, height, image::ColorType::Rgb8)
            .unwrap();
    }
}
