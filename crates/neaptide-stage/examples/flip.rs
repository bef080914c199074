//! Prints the mean FLIP of two pictures: 0 if they are equal, and at most 1. The browser's tests call it.

use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageRgb8, FlipPool};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let read = |argument| -> Result<_, Box<dyn std::error::Error>> {
        let image = image::open(std::env::args().nth(argument).ok_or("give two PNG files of one size")?)?.into_rgb8();
        Ok(FlipImageRgb8::with_data(image.width(), image.height(), &image))
    };
    println!("{}", FlipPool::from_image(&nv_flip::flip(read(1)?, read(2)?, DEFAULT_PIXELS_PER_DEGREE)).mean());
    Ok(())
}
