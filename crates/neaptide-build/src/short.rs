//! Writes WGSL with short names and few spaces. All shaders share the names, so that they still share their declarations.

use std::collections::{BTreeMap, BTreeSet};

use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};
use regex::{Captures, Regex};

use crate::Root;

pub struct Names {
    short: BTreeMap<String, String>,
    /// An attribute that has only WGSL's own words, or a word.
    word: Regex,
    /// Space beside a mark that cannot join another into an operator.
    space: Regex,
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the pattern is valid")
}

impl Names {
    pub fn new(roots: &[Root]) -> Self {
        let declarations: BTreeSet<_> = roots.iter().flat_map(|root| root.wgsl.split("\n\n")).collect();
        let text = Vec::from_iter(declarations).join("\n");
        let word = pattern(r"@(?:builtin|interpolate)\([\w, ]*\)|@\w+|\b[A-Za-z_]\w*");
        let mut counts = BTreeMap::<&str, usize>::new();
        word.find_iter(&text).for_each(|found| *counts.entry(found.as_str()).or_default() += 1);

        // Rust names the entry points and the overrides, and a member may be named as a swizzle is.
        let modules = || roots.iter().map(|root| &root.module);
        let mut kept: BTreeSet<&str> = RESERVED.iter().chain(BUILTIN_IDENTIFIERS).copied().collect();
        kept.extend(modules().flat_map(|it| &it.entry_points).map(|entry| entry.name.as_str()));
        kept.extend(modules().flat_map(|it| it.overrides.iter()).filter_map(|(_, it)| it.name.as_deref()));
        // A hook is written against these.
        let is_public = |name: &&str| name.starts_with("water_") || name.starts_with("Water");
        kept.extend(counts.keys().copied().filter(is_public));
        for (_, ty) in modules().flat_map(|it| it.types.iter()) {
            if let (Some(_), naga::TypeInner::Struct { members, .. }) =
                (ty.name.as_deref().filter(is_public), &ty.inner)
            {
                kept.extend(members.iter().filter_map(|member| member.name.as_deref()));
            }
        }
        let swizzle = pattern("^([xyzw]{1,4}|[rgba]{1,4})$");
        let is_free = |name: &str| !kept.contains(name) && !swizzle.is_match(name);

        let declaring = pattern(r"\b(?:let|var|const|fn|struct|alias) (\w+)|\b([A-Za-z]\w*):");
        let declared: BTreeSet<_> = declaring.captures_iter(&text).map(|found| found.extract::<1>().1[0]).collect();
        let mut long = Vec::from_iter(declared.into_iter().filter(|name| is_free(name)));
        long.sort_by_key(|name| std::cmp::Reverse(counts.get(name)));
        let letters = || ('a'..='z').chain('A'..='Z');
        let pairs = letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
        let fresh = letters().map(String::from).chain(pairs).filter(|name| is_free(name));
        let short: BTreeMap<_, _> = long.iter().map(|name| name.to_string()).zip(fresh).collect();
        assert_eq!(short.len(), long.len(), "two letters are enough");
        Self { short, word, space: pattern(r"\s*([(){},;:])\s*|([\w\]]) ([-+*/%=?!|&^]+) ?([\w(])") }
    }

    pub fn shorten(&self, wgsl: &str) -> String {
        let named = self.word.replace_all(wgsl, |found: &Captures| {
            self.short.get(&found[0]).map_or(&found[0], String::as_str).to_owned()
        });
        // Each pass takes the spaces round every other operator of a chain.
        (0..2).fold(named.into_owned(), |text, _| self.space.replace_all(&text, "$1$2$3$4").into_owned())
    }
}
