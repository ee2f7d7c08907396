//! A figure that a command has printed, kept so that `exporter` can write it.

use crate::draw::Scene;
use crate::runtime::{Native, NativeClass, State, Tracer, Value, Vm};

struct Drawing(Scene);

impl State for Drawing {
    fn trace(&self, _: &mut Tracer) {}
}

static DRAWING: NativeClass = NativeClass {
    methods: &[&[Native::method("__repr__", &[], |vm, _| Ok(vm.new_str("<dessin>")))]],
    ..NativeClass::new("dessin")
};

/// It becomes the latest object.
pub fn keep_drawing(vm: &mut Vm, scene: Scene) -> Value {
    let drawing = vm.new_object(&DRAWING, Drawing(scene));
    vm.mention(drawing);
    drawing
}

pub fn scene_of(vm: &Vm, value: Value) -> Option<Scene> {
    vm.state::<Drawing>(value).map(|Drawing(scene)| scene.clone())
}
