package dev.heddle.read.text;

/** The numbers of the words in debug metadata. Only a module that has such words loads this. */
final class DwarfNames {
  private static final WordMap<Long> NUMBERS = new WordMap<>(512);

  // After "name=number", each name has the next number.
  private static final String TAGS =
      """
      array_type=1 class_type entry_point enumeration_type formal_parameter imported_declaration=8 \
      label=10 lexical_block member=13 pointer_type=15 reference_type compile_unit string_type \
      structure_type subroutine_type=21 typedef union_type unspecified_parameters variant \
      common_block common_inclusion inheritance inlined_subroutine module ptr_to_member_type \
      set_type subrange_type with_stmt access_declaration base_type catch_block const_type \
      constant enumerator file_type friend namelist namelist_item packed_type subprogram \
      template_type_parameter template_value_parameter thrown_type try_block variant_part variable \
      volatile_type dwarf_procedure restrict_type interface_type namespace imported_module \
      unspecified_type partial_unit imported_unit condition=63 shared_type type_unit \
      rvalue_reference_type template_alias coarray_type generic_subrange dynamic_type atomic_type \
      immutable_type=75 GNU_template_template_param=16646 GNU_template_parameter_pack \
      GNU_formal_parameter_pack\
      """;

  private static final String ENCODINGS =
      """
      address=1 boolean complex_float float signed signed_char unsigned unsigned_char \
      imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed \
      decimal_float UTF UCS ASCII\
      """;

  private static final String LANGUAGES =
      """
      C89=1 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 \
      Ada95 Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell \
      C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 \
      Fortran08 RenderScript BLISS Kotlin Zig Crystal C_plus_plus_17=42 C_plus_plus_20 C17 \
      Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP \
      CPP_for_OpenCL SYCL Metal=61 Ruby=64 Move Hylo Mips_Assembler=32769\
      """;

  private static final String CONVENTIONS =
      """
      normal=1 program nocall pass_by_reference pass_by_value LLVM_SpirFunction=198 \
      LLVM_OpenCLKernel LLVM_DeviceKernel=199\
      """;

  private static final String OPERATIONS =
      """
      addr=3 deref=6 constu=16 consts dup drop over pick swap rot xderef abs and div minus mod mul \
      neg not or plus plus_uconst shl shr shra xor bra eq ge gt le lt ne skip lit0 regx=144 fbreg \
      bregx piece deref_size xderef_size nop push_object_address bit_piece=157 implicit_value \
      stack_value LLVM_fragment=4096 LLVM_convert LLVM_tag_offset LLVM_entry_value \
      LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext\
      """;

  private static final String FLAGS =
      """
      Private=1 Protected Public FwdDecl AppleBlock=8 Virtual=32 Artificial=64 Explicit=128 \
      Prototyped=256 ObjcClassComplete=512 ObjectPointer=1024 Vector=2048 StaticMember=4096 \
      LValueReference=8192 RValueReference=16384 ExportSymbols=32768 SingleInheritance=65536 \
      MultipleInheritance=131072 VirtualInheritance=196608 IntroducedVirtual=262144 \
      BitField=524288 NoReturn=1048576 TypePassByValue=4194304 TypePassByReference=8388608 \
      EnumClass=16777216 Thunk=33554432 NonTrivial=67108864 Trivial=67108864 BigEndian=134217728 \
      LittleEndian=268435456 AllCallsDescribed=536870912\
      """;

  static {
    add("DW_TAG_", TAGS);
    add("DW_ATE_", ENCODINGS);
    add("DW_LANG_", LANGUAGES);
    add("DW_CC_", CONVENTIONS);
    add("DW_OP_", OPERATIONS);
    add("DW_VIRTUALITY_", "virtual=1 pure_virtual");
    add("DIFlag", FLAGS);
    add("DISPFlag", "Virtual=1 PureVirtual LocalToUnit=4 Definition=8 Optimized=16");
    add("", "true=1 FullDebug=1 LineTablesOnly DebugDirectivesOnly");
  }

  private DwarfNames() {}

  /** The number of the token, or 0 for a word that means nothing here. */
  static long number(Lexer in) {
    Long number = NUMBERS.find(in);
    return number == null ? 0 : number;
  }

  private static void add(String prefix, String names) {
    long number = 0;
    for (String entry : names.split(" ", -1)) {
      int sign = entry.indexOf('=');
      number = sign < 0 ? number + 1 : Long.parseLong(entry, sign + 1, entry.length(), 10);
      NUMBERS.put(prefix.concat(sign < 0 ? entry : entry.substring(0, sign)), number);
    }
  }
}
