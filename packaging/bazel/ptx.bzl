"""Compiles LLVM IR to PTX with Heddle."""

def _output_stem(ctx, source):
    """The source's path within this package, without its extension."""
    path = source.short_path.removeprefix("../")
    if source.owner.workspace_name:
        path = path.partition("/")[2]
    if ctx.label.package:
        path = path.removeprefix(ctx.label.package + "/")
    return path.removesuffix("." + source.extension)

def _compile(ctx, source, gpu):
    output = ctx.actions.declare_file("{}/{}.{}.ptx".format(ctx.label.name, _output_stem(ctx, source), gpu))
    arguments = ctx.actions.args()
    arguments.add(source)
    arguments.add("-o", output)
    arguments.add("-mcpu", gpu)
    arguments.add_all(ctx.files.link, before_each = "--link")
    if ctx.file.libdevice:
        arguments.add("--libdevice", ctx.file.libdevice)
    else:
        # Whatever the machine has installed would be an input that the cache does not know of.
        arguments.add("--no-libdevice")
    arguments.add_all(ctx.attr.copts)
    arguments.use_param_file("@%s", use_always = True)
    arguments.set_param_file_format("multiline")
    ctx.actions.run(
        mnemonic = "HeddlePtx",
        progress_message = "Compiling %{input} for " + gpu,
        executable = ctx.file._launcher,
        tools = ctx.files._files,
        arguments = [arguments],
        inputs = [source] + ctx.files.link + ctx.files.libdevice,
        outputs = [output],
        # Bazel keeps a worker warm by itself, and an action must leave no process behind.
        env = {"HEDDLE_SERVER": "off"},
        execution_requirements = {
            "requires-worker-protocol": "json",
            "supports-multiplex-workers": "1",
            "supports-workers": "1",
        },
    )
    return output

def _ptx_library(ctx):
    by_gpu = {gpu: [_compile(ctx, source, gpu) for source in ctx.files.srcs] for gpu in ctx.attr.gpus}
    outputs = [output for gpu in by_gpu for output in by_gpu[gpu]]
    return [
        DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs)),
        OutputGroupInfo(**by_gpu),
    ]

ptx_library = rule(
    implementation = _ptx_library,
    doc = "Compiles each source for each GPU, to NAME/SOURCE.GPU.ptx. Each GPU is also an output group.",
    attrs = {
        "srcs": attr.label_list(doc = "LLVM modules, as text or bitcode.", allow_files = True, mandatory = True),
        "gpus": attr.string_list(doc = "GPUs, such as sm_80.", allow_empty = False, mandatory = True),
        "link": attr.label_list(doc = "Modules that define what the sources call.", allow_files = True),
        "libdevice": attr.label(doc = "NVIDIA's libdevice.10.bc, if the sources need it.", allow_single_file = True),
        "copts": attr.string_list(doc = "More options for heddle, such as -O3."),
        "_launcher": attr.label(default = "//:bin/heddle", allow_single_file = True, cfg = "exec"),
        "_files": attr.label(default = "//:files", cfg = "exec"),
    },
)
