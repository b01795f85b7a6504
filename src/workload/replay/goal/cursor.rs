//! The words of a GOAL schedule. Every method also passes the blanks after what it reads.

/// What should have come next.
#[derive(Clone, Copy, Debug)]
pub struct Expected(pub &'static str);

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a [u8],
    /// The number of a label spelt as generators spell them: `l12`.
    pub number: Option<u32>,
}

/// The unread part of a run of whole lines.
pub struct Cursor<'a> {
    pub rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn skip_blanks(&mut self) {
        // Nearly always there is one space or none.
        match self.rest {
            [b' ', b'<'.. | b'!'..=b':', ..] => return self.rest = &self.rest[1..],
            [b'<'.. | b'\n', ..] => return,
            _ => {}
        }
        while let [b' ' | b'\t' | b'\r' | b';', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    #[inline(always)]
    pub fn eat<const N: usize>(&mut self, word: &[u8; N]) -> bool {
        match self.rest.split_first_chunk() {
            Some((start, rest)) if start == word => {
                self.rest = rest;
                self.skip_blanks();
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    pub fn expect<const N: usize>(&mut self, word: &[u8; N], what: &'static str) -> Result<(), Expected> {
        if self.eat(word) { Ok(()) } else { Err(Expected(what)) }
    }

    /// A whole number below `limit`.
    #[inline(always)]
    pub fn number(&mut self, limit: u64, what: &'static str) -> Result<u64, Expected> {
        let start = self.rest;
        let (mut value, digits) = self.digits();
        if let [b'.' | b'e' | b'E', ..] = self.rest {
            (value, self.rest) = scientific(start).ok_or(Expected(what))?;
        }
        self.skip_blanks();
        if (1..=19).contains(&digits) && value < limit { Ok(value) } else { Err(Expected(what)) }
    }

    #[inline(always)]
    fn digits(&mut self) -> (u64, usize) {
        let before = self.rest.len();
        let mut value = 0u64;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            self.rest = rest;
        }
        (value, before - self.rest.len())
    }

    #[inline(always)]
    pub fn label(&mut self) -> Result<Label<'a>, Expected> {
        let start = self.rest;
        let mut number = None;
        if let [b'l', b'1'..=b'9', ..] = start {
            self.rest = &start[1..];
            let (value, digits) = self.digits();
            number = (digits <= 9).then_some(value as u32);
        } else if !start.first().is_some_and(u8::is_ascii_alphabetic) {
            return Err(Expected("a label or an operation"));
        }
        while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', rest @ ..] = self.rest {
            self.rest = rest;
            number = None;
        }
        let text = &start[..start.len() - self.rest.len()];
        self.skip_blanks();
        Ok(Label { text, number })
    }

    /// Moves to the line break or the end of the text.
    #[inline(always)]
    pub fn skip_line(&mut self) {
        self.rest = &self.rest[memchr::memchr(b'\n', self.rest).unwrap_or(self.rest.len())..];
    }
}

/// A whole number written as `1e6` or `8.0`, and what follows it.
#[cold]
fn scientific(text: &[u8]) -> Option<(u64, &[u8])> {
    let length = text.iter().take_while(|byte| byte.is_ascii_digit() || b".eE+-".contains(byte)).count();
    let value: f64 = str::from_utf8(&text[..length]).ok()?.parse().ok()?;
    (value.fract() == 0.0).then_some((value as u64, &text[length..]))
}
