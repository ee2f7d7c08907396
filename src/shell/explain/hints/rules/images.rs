//! Slips in the loops over the pixels of an image.

use super::{Case, Rule};
use crate::runtime::Complaint;
use crate::syntax::ast::ExprKind;

/// The coordinates of a pixel are one argument.
pub const COORDINATES_APART: Rule = Rule {
    catches: (
        "from PIL import Image\nImage.new('L', (1, 1)).getpixel(0, 0)",
        "« getpixel((x, y)) »",
    ),
    passes: "from PIL import Image\nImage.new('L', (1, 1)).getpixel()",
    advise: |case| {
        let Complaint::NativeArguments(call) = case.complaint()? else { return None };
        let usage = match (call.native.name, call.given) {
            ("getpixel", 2) => "getpixel((x, y))",
            ("putpixel", 3..) => "putpixel((x, y), couleur)",
            _ => return None,
        };
        Some(format!("un pixel se désigne par un couple, avec ses parenthèses : « {usage} »."))
    },
};

/// Many PNG files have an opacity, or a palette, that their look does not tell.
pub const PIXEL_OF_ANOTHER_MODE: Rule = Rule {
    catches: (
        "from PIL import Image\nr, v, b = Image.new('RGBA', (1, 1)).getpixel((0, 0))",
        "convert",
    ),
    passes: "from PIL import Image\nr, v = Image.new('RGB', (1, 1)).getpixel((0, 0))",
    advise: |case| {
        let pixel = case.iterated().filter(|_| is_unpacking_in_three(case))?;
        let ExprKind::Call { callee, .. } = pixel.expr_kind()? else { return None };
        case.vm.imported("PIL.Image")?;
        matches!(&callee.kind, ExprKind::Attribute { name, .. } if &**name == "getpixel").then(
            || {
                "cette image n'est pas en mode RGB : ses pixels n'ont pas trois composantes. \
             Convertissez-la à l'ouverture : « Image.open(…).convert(\"RGB\") »."
                    .into()
            },
        )
    },
};

fn is_unpacking_in_three(case: &Case) -> bool {
    let has_three =
        |kind: &ExprKind| matches!(kind, ExprKind::Tuple(targets) if targets.len() == 3);
    super::loops::is_unpacking(case) && case.expr().is_some_and(|targets| has_three(&targets.kind))
}
