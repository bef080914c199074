//! Numbers in messages. The standard library's exact float formatting would be a fifteenth of the query wasm.

use std::fmt;

/// Shows a number to 14 significant digits, with no trailing zeros.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const DIGITS: i32 = 14;
        let (sign, size) = (if self.0 < 0.0 { "-" } else { "" }, self.0.abs());
        if !size.is_normal() {
            return write!(
                out,
                "{sign}{}",
                [(size.is_nan(), "NaN"), (size > 1.0, "inf")].iter().find(|it| it.0).map_or("0", |it| it.1)
            );
        }
        let power = libm::floor(libm::log(size) / std::f64::consts::LN_10 + 1e-13) as i32;
        let exponent = if (-5..DIGITS).contains(&power) { 0 } else { power };
        let mut decimals = (DIGITS - 1 - power + exponent) as u32;
        let mut digits = libm::round(size / libm::pow(10.0, exponent.into()) * 10u64.pow(decimals) as f64) as u64;
        while decimals > 0 && digits.is_multiple_of(10) {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        let one = 10u64.pow(decimals);
        write!(out, "{sign}{}", digits / one)?;
        if decimals > 0 {
            write!(out, ".{:01$}", digits % one, decimals as usize)?;
        }
        if exponent == 0 { Ok(()) } else { write!(out, "e{exponent}") }
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn numbers_read_as_they_were_written() {
        let texts = "0 1 -1 0.05 0.00001 12.75 -100000 1000000000 0.3 999.999 1e-9 1.5e20 -2e300 NaN inf -inf";
        for text in texts.split(' ') {
            assert_eq!(Number(text.parse().unwrap()).to_string(), text);
        }
    }
}
