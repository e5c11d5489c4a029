"""Compiles LLVM IR to PTX, cubins or fat binaries with Heddle."""

_EXTENSIONS = {"asm": "ptx", "fatbin": "fatbin", "obj": "cubin"}

def _output_stem(ctx, source):
    """The source's path within this package, without its extension."""
    path = source.short_path.removeprefix("../")
    if source.owner.workspace_name:
        path = path.partition("/")[2]
    if ctx.label.package:
        path = path.removeprefix(ctx.label.package + "/")
    return path.removesuffix("." + source.extension)

def _environment(ctx):
    # Bazel keeps a worker warm by itself, and an action must leave no process behind.
    variables = {"HEDDLE_SERVER": "off"}
    if ctx.attr.filetype != "asm":
        # The machine's own toolkit would be a tool that the cache does not know of.
        programs = {file.basename: file.dirname for file in ctx.files.toolkit}
        needed = ["ptxas", "fatbinary"] if ctx.attr.filetype == "fatbin" else ["ptxas"]
        if any([name not in programs for name in needed]):
            fail("filetype {} needs {} in toolkit".format(ctx.attr.filetype, " and ".join(needed)))
        variables["PATH"] = ":".join([programs[name] for name in needed] + ["/usr/bin", "/bin"])
    return variables

def _compile(ctx, source, gpu, suffix):
    name = "{}/{}{}.{}".format(ctx.label.name, _output_stem(ctx, source), suffix, _EXTENSIONS[ctx.attr.filetype])
    output = ctx.actions.declare_file(name)
    arguments = ctx.actions.args()
    arguments.add(source)
    arguments.add("-o", output)
    arguments.add("-mcpu", gpu)
    arguments.add("-filetype", ctx.attr.filetype)
    arguments.add_all(ctx.attr.ptxas_opts, before_each = "-Xptxas")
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
        tools = ctx.files._files + ctx.files.toolkit,
        arguments = [arguments],
        inputs = [source] + ctx.files.link + ctx.files.libdevice,
        outputs = [output],
        env = _environment(ctx),
        execution_requirements = {
            "requires-worker-protocol": "json",
            "supports-multiplex-workers": "1",
            "supports-workers": "1",
        },
    )
    return output

def _ptx_library(ctx):
    if ctx.attr.filetype == "fatbin":
        by_gpu = {}
        outputs = [_compile(ctx, source, ",".join(ctx.attr.gpus), "") for source in ctx.files.srcs]
    else:
        by_gpu = {gpu: [_compile(ctx, source, gpu, "." + gpu) for source in ctx.files.srcs] for gpu in ctx.attr.gpus}
        outputs = [output for gpu in by_gpu for output in by_gpu[gpu]]
    return [
        DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs)),
        OutputGroupInfo(**by_gpu),
    ]

ptx_library = rule(
    implementation = _ptx_library,
    doc = "Compiles each source for each GPU, to NAME/SOURCE.GPU.ptx or .cubin, or to NAME/SOURCE.fatbin.",
    attrs = {
        "srcs": attr.label_list(doc = "LLVM modules, as text or bitcode.", allow_files = True, mandatory = True),
        "gpus": attr.string_list(doc = "GPUs, such as sm_80.", allow_empty = False, mandatory = True),
        "link": attr.label_list(doc = "Modules that define what the sources call.", allow_files = True),
        "libdevice": attr.label(doc = "NVIDIA's libdevice.10.bc, if the sources need it.", allow_single_file = True),
        "copts": attr.string_list(doc = "More options for heddle, such as -O3."),
        "filetype": attr.string(doc = "PTX, cubins or fat binaries.", default = "asm", values = _EXTENSIONS.keys()),
        "toolkit": attr.label_list(doc = "NVIDIA's ptxas and fatbinary.", allow_files = True, cfg = "exec"),
        "ptxas_opts": attr.string_list(doc = "Options for ptxas, such as -maxrregcount=64."),
        "_launcher": attr.label(default = "//:bin/heddle", allow_single_file = True, cfg = "exec"),
        "_files": attr.label(default = "//:files", cfg = "exec"),
    },
)
