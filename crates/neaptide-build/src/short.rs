//! Writes WGSL with short names and few spaces. All shaders share the names, so that they still share their declarations.

use std::collections::{BTreeMap, BTreeSet};

use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};
use regex::{Captures, Regex};

use crate::Root;

pub struct Names {
    /// Those of globals and members. None is a lone small letter: each function has those for its own variables.
    short: BTreeMap<String, String>,
    /// What a variable must not be renamed apart from, as it may be shadowing it.
    globals: BTreeSet<String>,
    /// The constants that are a plain number, which takes their place.
    numbers: BTreeMap<String, String>,
    /// An attribute that has only WGSL's own words, or a word with any dot before it.
    word: Regex,
    declaring: Regex,
    /// Space beside a mark that cannot join another into an operator, and a zero that a number can do without.
    space: Regex,
    zero: Regex,
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the pattern is valid")
}

impl Names {
    pub fn new(roots: &[Root]) -> Self {
        let declarations: BTreeSet<_> = roots.iter().flat_map(|root| root.wgsl.split("\n\n")).map(str::trim).collect();
        let text = Vec::from_iter(declarations.iter().copied()).join("\n");
        let global = pattern(r"(?m)^(?:@[ -~]*\) )?(?:var(?:<[\w, ]*>)?|const|fn|struct|alias|override) (\w+)");
        let found = |regex: &Regex| Vec::from_iter(regex.captures_iter(&text).map(|it| it.extract::<1>().1[0]));
        let (globals, members) = (found(&global), found(&pattern(r"\.([A-Za-z]\w*)")));

        // Two files may each have a constant of one name.
        let number = pattern(r"(?m)^const (\w+) = (\d[\w.]*);");
        let numbers = number.captures_iter(&text).map(|it| it.extract::<2>().1);
        let is_alone = |[name, _]: &[&str; 2]| {
            text.matches(&format!("const {name} ")).count() == 1 && !text.contains(&format!("const {name}:"))
        };
        let numbers: BTreeMap<_, _> =
            numbers.filter(is_alone).map(|[name, value]| (name.into(), value.into())).collect();

        let word = pattern(r"@(?:builtin|interpolate)\([\w, ]*\)|@\w+|(\.?)\b([A-Za-z_]\w*)");
        let declaring = pattern(r"\b(?:let|var|const) (\w+)|\b([A-Za-z]\w*):");
        let mut counts = BTreeMap::<&str, usize>::new();
        globals.iter().chain(&members).for_each(|name| *counts.entry(name).or_default() += 1);
        for name in word.captures_iter(&text).filter_map(|it| it.get(2)).map(|it| it.as_str()) {
            *counts.entry(name).or_default() += usize::from(globals.contains(&name));
        }

        // Rust names the entry points and the overrides, and a hook is written against the public names.
        let modules = || roots.iter().map(|root| &root.module);
        let is_public = |name: &&str| name.starts_with("water_") || name.starts_with("Water");
        let mut kept: BTreeSet<&str> = RESERVED.iter().chain(BUILTIN_IDENTIFIERS).copied().collect();
        kept.extend(modules().flat_map(|it| &it.entry_points).map(|entry| entry.name.as_str()));
        kept.extend(modules().flat_map(|it| it.overrides.iter()).filter_map(|(_, it)| it.name.as_deref()));
        let shadowed = kept.iter().chain(&globals).map(|name| name.to_string()).collect();
        kept.extend(globals.iter().copied().filter(is_public));
        for (_, ty) in modules().flat_map(|it| it.types.iter()) {
            if let (Some(_), naga::TypeInner::Struct { members, .. }) =
                (ty.name.as_deref().filter(is_public), &ty.inner)
            {
                kept.extend(members.iter().filter_map(|member| member.name.as_deref()));
            }
        }
        // A member may be named as a swizzle is.
        let swizzle = pattern("^([xyzw]{1,4}|[rgba]{1,4})$");
        let is_free = |name: &str| !kept.contains(name) && !swizzle.is_match(name);

        let declared: BTreeSet<_> = found(&declaring).into_iter().chain(globals.iter().copied()).collect();
        let mut long =
            Vec::from_iter(declared.into_iter().filter(|name| is_free(name) && !numbers.contains_key(*name)));
        long.sort_by_key(|name| std::cmp::Reverse(counts.get(name)));
        let letters = || ('a'..='z').chain('A'..='Z');
        let pairs = letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
        let fresh = ('A'..='Z').map(String::from).chain(pairs).filter(|name| is_free(name));
        let short: BTreeMap<_, _> = long.iter().map(|name| name.to_string()).zip(fresh).collect();
        assert_eq!(short.len(), long.len(), "two letters are enough");
        let space = pattern(r"\s*([(){},;:])\s*|([\w\])]) ?([-+*/%=!|&^]+) ([\w(])|([\w\])]) (&&|\|\|)");
        Self {
            short,
            globals: shadowed,
            numbers,
            word,
            declaring,
            space,
            zero: pattern(r"\b0(\.\d*[1-9])|\b(\d+\.)0\b"),
        }
    }

    /// Takes one declaration. That of a plain number comes back empty.
    pub fn shorten(&self, wgsl: &str) -> String {
        if wgsl
            .strip_prefix("const ")
            .and_then(|it| it.split(' ').next())
            .is_some_and(|it| self.numbers.contains_key(it))
        {
            return String::new();
        }
        let mut own = Vec::new();
        for name in self.declaring.captures_iter(wgsl).map(|found| found.extract::<1>().1[0]) {
            if wgsl.contains("fn ") && !self.globals.contains(name) && !own.contains(&name) {
                own.push(name);
            }
        }
        let named = self.word.replace_all(wgsl, |found: &Captures| {
            let Some(name) = found.get(2).map(|it| it.as_str()) else { return found[0].to_owned() };
            let place = own.iter().position(|it| *it == name).filter(|_| found[1].is_empty());
            let local = place.map(|at| ('a'..='z').nth(at).map_or_else(|| format!("a{at}"), String::from));
            let shared = || self.short.get(name).or(self.numbers.get(name)).map_or(name, String::as_str).to_owned();
            found[1].to_owned() + &local.unwrap_or_else(shared)
        });
        // Each pass takes the spaces round every other operator of a chain.
        let tight =
            (0..2).fold(named.into_owned(), |text, _| self.space.replace_all(&text, "$1$2$3$4$5$6").into_owned());
        self.zero.replace_all(&tight, "$1$2").into_owned()
    }
}
