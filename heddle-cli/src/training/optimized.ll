; ModuleID = 'kernels.cu'
source_filename = "kernels.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Particle = type { [3 x double], float, i8, i8 }
%struct.Force = type { ptr }
%struct.Spring = type { %struct.Force }
%printf_args = type { i32, double, i64 }

$_ZNK5Force2onE8Particle = comdat any

$_ZNK6Spring2onE8Particle = comdat any

$_ZTV5Force = comdat any

$_ZTV6Spring = comdat any

@weights = dso_local addrspace(4) externally_initialized constant [5 x float] [float 6.250000e-02, float 2.500000e-01, float 3.750000e-01, float 2.500000e-01, float 6.250000e-02], align 4
@total = dso_local addrspace(1) externally_initialized global i64 0, align 8
@_ZZ8multiplyE4left = internal unnamed_addr addrspace(3) global [8 x [8 x float]] undef, align 4
@_ZZ8multiplyE5right = internal unnamed_addr addrspace(3) global [8 x [8 x float]] undef, align 4
@.str = private unnamed_addr constant [13 x i8] c"%d: %f %llu\0A\00", align 1
@_ZTV5Force = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @_ZNK5Force2onE8Particle] }, comdat, align 8
@_ZTV6Spring = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @_ZNK6Spring2onE8Particle] }, comdat, align 8
@llvm.compiler.used = appending global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @total to ptr), ptr addrspacecast (ptr addrspace(4) @weights to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @multiply(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 !dbg !12 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !15
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.y(), !dbg !19
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !22
  %8 = shl nuw nsw i32 %7, 3, !dbg !25
  %9 = add nuw nsw i32 %8, %6, !dbg !26
  %10 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !27
  %11 = shl i32 %10, 3, !dbg !30
  %12 = add i32 %11, %5, !dbg !31
  %13 = icmp sgt i32 %3, 0, !dbg !32
  br i1 %13, label %16, label %14, !dbg !33

14:                                               ; preds = %4
  %15 = mul nsw i32 %3, %9, !dbg !34
  br label %42, !dbg !33

16:                                               ; preds = %4
  %17 = icmp samesign ult i32 %9, %3
  %18 = mul nuw nsw i32 %3, %9
  %19 = add nuw i32 %18, %5
  %20 = zext nneg i32 %6 to i64
  %21 = getelementptr inbounds nuw [8 x float], ptr addrspacecast (ptr addrspace(3) @_ZZ8multiplyE4left to ptr), i64 %20
  %22 = zext nneg i32 %5 to i64
  %23 = getelementptr inbounds nuw float, ptr %21, i64 %22
  %24 = icmp slt i32 %12, %3
  %25 = getelementptr inbounds nuw [8 x float], ptr addrspacecast (ptr addrspace(3) @_ZZ8multiplyE5right to ptr), i64 %20
  %26 = getelementptr inbounds nuw float, ptr %25, i64 %22
  %27 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @_ZZ8multiplyE5right to ptr), i64 %22
  %28 = getelementptr inbounds nuw i8, ptr %21, i64 4
  %29 = getelementptr inbounds nuw i8, ptr %27, i64 32
  %30 = getelementptr inbounds nuw i8, ptr %21, i64 8
  %31 = getelementptr inbounds nuw i8, ptr %27, i64 64
  %32 = getelementptr inbounds nuw i8, ptr %21, i64 12
  %33 = getelementptr inbounds nuw i8, ptr %27, i64 96
  %34 = getelementptr inbounds nuw i8, ptr %21, i64 16
  %35 = getelementptr inbounds nuw i8, ptr %27, i64 128
  %36 = getelementptr inbounds nuw i8, ptr %21, i64 20
  %37 = getelementptr inbounds nuw i8, ptr %27, i64 160
  %38 = getelementptr inbounds nuw i8, ptr %21, i64 24
  %39 = getelementptr inbounds nuw i8, ptr %27, i64 192
  %40 = getelementptr inbounds nuw i8, ptr %21, i64 28
  %41 = getelementptr inbounds nuw i8, ptr %27, i64 224
  br label %48, !dbg !33

42:                                               ; preds = %65, %14
  %43 = phi i32 [ %15, %14 ], [ %18, %65 ], !dbg !34
  %44 = phi float [ 0.000000e+00, %14 ], [ %98, %65 ], !dbg !35
  %45 = add nsw i32 %43, %12, !dbg !36
  %46 = sext i32 %45 to i64, !dbg !37
  %47 = getelementptr inbounds float, ptr %2, i64 %46, !dbg !37
  store float %44, ptr %47, align 4, !dbg !38, !tbaa !39
  ret void, !dbg !41

48:                                               ; preds = %16, %65
  %49 = phi i32 [ 0, %16 ], [ %99, %65 ]
  %50 = phi float [ 0.000000e+00, %16 ], [ %98, %65 ]
  br i1 %17, label %51, label %56, !dbg !42

51:                                               ; preds = %48
  %52 = add i32 %19, %49
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds float, ptr %0, i64 %53
  %55 = load float, ptr %54, align 4, !dbg !43, !tbaa !39
  br label %56, !dbg !42

56:                                               ; preds = %48, %51
  %57 = phi contract float [ %55, %51 ], [ 0.000000e+00, %48 ], !dbg !42
  store float %57, ptr %23, align 4, !dbg !44, !tbaa !39
  br i1 %24, label %58, label %65, !dbg !45

58:                                               ; preds = %56
  %59 = add nuw nsw i32 %49, %6
  %60 = mul nuw nsw i32 %59, %3
  %61 = add nsw i32 %60, %12
  %62 = sext i32 %61 to i64
  %63 = getelementptr inbounds float, ptr %1, i64 %62
  %64 = load float, ptr %63, align 4, !dbg !46, !tbaa !39
  br label %65, !dbg !45

65:                                               ; preds = %56, %58
  %66 = phi contract float [ %64, %58 ], [ 0.000000e+00, %56 ], !dbg !45
  store float %66, ptr %26, align 4, !dbg !47, !tbaa !39
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !48
  %67 = load float, ptr %21, align 4, !dbg !49, !tbaa !39
  %68 = load float, ptr %27, align 4, !dbg !50, !tbaa !39
  %69 = fmul contract float %67, %68, !dbg !51
  %70 = fadd contract float %50, %69, !dbg !52
  %71 = load float, ptr %28, align 4, !dbg !49, !tbaa !39
  %72 = load float, ptr %29, align 4, !dbg !50, !tbaa !39
  %73 = fmul contract float %71, %72, !dbg !51
  %74 = fadd contract float %70, %73, !dbg !52
  %75 = load float, ptr %30, align 4, !dbg !49, !tbaa !39
  %76 = load float, ptr %31, align 4, !dbg !50, !tbaa !39
  %77 = fmul contract float %75, %76, !dbg !51
  %78 = fadd contract float %74, %77, !dbg !52
  %79 = load float, ptr %32, align 4, !dbg !49, !tbaa !39
  %80 = load float, ptr %33, align 4, !dbg !50, !tbaa !39
  %81 = fmul contract float %79, %80, !dbg !51
  %82 = fadd contract float %78, %81, !dbg !52
  %83 = load float, ptr %34, align 4, !dbg !49, !tbaa !39
  %84 = load float, ptr %35, align 4, !dbg !50, !tbaa !39
  %85 = fmul contract float %83, %84, !dbg !51
  %86 = fadd contract float %82, %85, !dbg !52
  %87 = load float, ptr %36, align 4, !dbg !49, !tbaa !39
  %88 = load float, ptr %37, align 4, !dbg !50, !tbaa !39
  %89 = fmul contract float %87, %88, !dbg !51
  %90 = fadd contract float %86, %89, !dbg !52
  %91 = load float, ptr %38, align 4, !dbg !49, !tbaa !39
  %92 = load float, ptr %39, align 4, !dbg !50, !tbaa !39
  %93 = fmul contract float %91, %92, !dbg !51
  %94 = fadd contract float %90, %93, !dbg !52
  %95 = load float, ptr %40, align 4, !dbg !49, !tbaa !39
  %96 = load float, ptr %41, align 4, !dbg !50, !tbaa !39
  %97 = fmul contract float %95, %96, !dbg !51
  %98 = fadd contract float %94, %97, !dbg !52
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !53
  %99 = add nuw nsw i32 %49, 8, !dbg !54
  %100 = icmp slt i32 %99, %3, !dbg !32
  br i1 %100, label %48, label %42, !dbg !33, !llvm.loop !55
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @blur(ptr noundef readonly captures(none) %0, ptr noundef captures(none) %1, i32 noundef %2) local_unnamed_addr #3 !dbg !58 {
  %4 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !59
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !63
  %6 = mul i32 %4, %5, !dbg !66
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !67
  %8 = add i32 %6, %7, !dbg !69
  %9 = icmp slt i32 %8, %2, !dbg !70
  br i1 %9, label %10, label %74, !dbg !71

10:                                               ; preds = %3
  %11 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %12 = mul i32 %11, %5
  %13 = load <1 x float>, ptr addrspacecast (ptr addrspace(4) @weights to ptr), align 4, !dbg !72
  %14 = load <1 x float>, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 4), align 4, !dbg !72
  %15 = load <1 x float>, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 8), align 4, !dbg !72
  %16 = load <1 x float>, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 12), align 4, !dbg !72
  %17 = load <1 x float>, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 16), align 4, !dbg !72
  %18 = shufflevector <1 x float> %13, <1 x float> poison, <4 x i32> <i32 0, i32 0, i32 poison, i32 0>
  %19 = shufflevector <1 x float> %14, <1 x float> poison, <4 x i32> <i32 0, i32 0, i32 poison, i32 0>
  %20 = shufflevector <1 x float> %15, <1 x float> poison, <4 x i32> <i32 0, i32 0, i32 poison, i32 0>
  %21 = shufflevector <1 x float> %16, <1 x float> poison, <4 x i32> <i32 0, i32 0, i32 poison, i32 0>
  %22 = shufflevector <1 x float> %17, <1 x float> poison, <4 x i32> <i32 0, i32 0, i32 poison, i32 0>
  br label %23, !dbg !71

23:                                               ; preds = %10, %23
  %24 = phi i32 [ %8, %10 ], [ %72, %23 ]
  %25 = srem i32 %24, %2, !dbg !73
  %26 = sext i32 %25 to i64, !dbg !74
  %27 = getelementptr inbounds <4 x float>, ptr %0, i64 %26, !dbg !74
  %28 = load <4 x float>, ptr %27, align 16, !dbg !74, !tbaa !75
  %29 = fmul contract <4 x float> %18, %28, !dbg !76
  %30 = fadd contract <4 x float> %29, <float 0.000000e+00, float 0.000000e+00, float poison, float 0.000000e+00>, !dbg !77
  %31 = add nsw i32 %24, 1, !dbg !78
  %32 = srem i32 %31, %2, !dbg !73
  %33 = sext i32 %32 to i64, !dbg !74
  %34 = getelementptr inbounds <4 x float>, ptr %0, i64 %33, !dbg !74
  %35 = load <4 x float>, ptr %34, align 16, !dbg !74, !tbaa !75
  %36 = fmul contract <4 x float> %19, %35, !dbg !76
  %37 = fadd contract <4 x float> %30, %36, !dbg !77
  %38 = add nsw i32 %24, 2, !dbg !78
  %39 = srem i32 %38, %2, !dbg !73
  %40 = sext i32 %39 to i64, !dbg !74
  %41 = getelementptr inbounds <4 x float>, ptr %0, i64 %40, !dbg !74
  %42 = load <4 x float>, ptr %41, align 16, !dbg !74, !tbaa !75
  %43 = fmul contract <4 x float> %20, %42, !dbg !76
  %44 = fadd contract <4 x float> %37, %43, !dbg !77
  %45 = add nsw i32 %24, 3, !dbg !78
  %46 = srem i32 %45, %2, !dbg !73
  %47 = sext i32 %46 to i64, !dbg !74
  %48 = getelementptr inbounds <4 x float>, ptr %0, i64 %47, !dbg !74
  %49 = load <4 x float>, ptr %48, align 16, !dbg !74, !tbaa !75
  %50 = fmul contract <4 x float> %21, %49, !dbg !76
  %51 = fadd contract <4 x float> %44, %50, !dbg !77
  %52 = add nsw i32 %24, 4, !dbg !78
  %53 = srem i32 %52, %2, !dbg !73
  %54 = sext i32 %53 to i64, !dbg !74
  %55 = getelementptr inbounds <4 x float>, ptr %0, i64 %54, !dbg !74
  %56 = load <4 x float>, ptr %55, align 16, !dbg !74, !tbaa !75
  %57 = fmul contract <4 x float> %22, %56, !dbg !76
  %58 = fadd contract <4 x float> %51, %57, !dbg !77
  %59 = sext i32 %24 to i64, !dbg !79
  %60 = getelementptr inbounds <2 x half>, ptr %1, i64 %59, !dbg !79
  %61 = load <2 x half>, ptr %60, align 4, !dbg !79, !tbaa !75
  %62 = extractelement <4 x float> %58, i64 0, !dbg !80
  %63 = fptrunc contract float %62 to half, !dbg !80
  %64 = insertelement <2 x half> poison, half %63, i64 0, !dbg !81
  %65 = extractelement <4 x float> %58, i64 1, !dbg !82
  %66 = extractelement <4 x float> %58, i64 3, !dbg !83
  %67 = tail call contract float @llvm.sqrt.f32(float %66), !dbg !84
  %68 = fdiv contract float %65, %67, !dbg !85
  %69 = fptrunc contract float %68 to half, !dbg !82
  %70 = insertelement <2 x half> %64, half %69, i64 1, !dbg !81
  %71 = fmul contract <2 x half> %70, %61, !dbg !86
  store <2 x half> %71, ptr %60, align 4, !dbg !87, !tbaa !75
  %72 = add i32 %24, %12, !dbg !88
  %73 = icmp slt i32 %72, %2, !dbg !70
  br i1 %73, label %23, label %74, !dbg !71, !llvm.loop !89

74:                                               ; preds = %23, %3
  ret void, !dbg !91
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @count(ptr noundef readonly captures(none) %0, ptr noundef captures(none) %1, ptr noundef captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #0 !dbg !92 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !93
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !96
  %7 = mul i32 %5, %6, !dbg !98
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !99
  %9 = add i32 %7, %8, !dbg !101
  %10 = sext i32 %9 to i64, !dbg !102
  %11 = getelementptr inbounds i8, ptr %0, i64 %10, !dbg !102
  %12 = load i8, ptr %11, align 1, !dbg !102, !tbaa !75
  %13 = udiv i8 %12, 7, !dbg !103
  %14 = zext nneg i8 %13 to i64, !dbg !104
  %15 = getelementptr inbounds nuw i32, ptr %1, i64 %14, !dbg !104
  %16 = atomicrmw add ptr %15, i32 1 monotonic, align 4, !dbg !105
  %17 = sdiv i32 %9, 16, !dbg !106
  %18 = sext i32 %17 to i64, !dbg !107
  %19 = getelementptr inbounds i16, ptr %3, i64 %18, !dbg !107
  %20 = and i32 %9, 15, !dbg !108
  %21 = shl nuw nsw i32 1, %20, !dbg !108
  %22 = trunc nuw i32 %21 to i16, !dbg !109
  %23 = atomicrmw or ptr %19, i16 %22 acq_rel, align 2, !dbg !110
  %24 = load i8, ptr %11, align 1, !dbg !111, !tbaa !75
  %25 = zext i8 %24 to i32, !dbg !111
  %26 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 range(i32 0, 256) %25, i32 16, i32 31), !dbg !112
  %27 = tail call noundef i32 @llvm.umax.i32(i32 range(i32 0, 256) %25, i32 %26), !dbg !115
  %28 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %27, i32 8, i32 31), !dbg !112
  %29 = tail call noundef i32 @llvm.umax.i32(i32 %27, i32 %28), !dbg !115
  %30 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %29, i32 4, i32 31), !dbg !112
  %31 = tail call noundef i32 @llvm.umax.i32(i32 %29, i32 %30), !dbg !115
  %32 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %31, i32 2, i32 31), !dbg !112
  %33 = tail call noundef i32 @llvm.umax.i32(i32 %31, i32 %32), !dbg !115
  %34 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %33, i32 1, i32 31), !dbg !112
  %35 = tail call noundef i32 @llvm.umax.i32(i32 %33, i32 %34), !dbg !115
  %36 = uitofp i32 %35 to float, !dbg !118
  %37 = bitcast float %36 to i32, !dbg !119
  %38 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %37, i32 16, i32 31), !dbg !122
  %39 = bitcast i32 %38 to float, !dbg !123
  %40 = fadd contract float %36, %39, !dbg !124
  %41 = bitcast float %40 to i32, !dbg !119
  %42 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %41, i32 8, i32 31), !dbg !122
  %43 = bitcast i32 %42 to float, !dbg !123
  %44 = fadd contract float %40, %43, !dbg !124
  %45 = bitcast float %44 to i32, !dbg !119
  %46 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %45, i32 4, i32 31), !dbg !122
  %47 = bitcast i32 %46 to float, !dbg !123
  %48 = fadd contract float %44, %47, !dbg !124
  %49 = bitcast float %48 to i32, !dbg !119
  %50 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %49, i32 2, i32 31), !dbg !122
  %51 = bitcast i32 %50 to float, !dbg !123
  %52 = fadd contract float %48, %51, !dbg !124
  %53 = bitcast float %52 to i32, !dbg !119
  %54 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %53, i32 1, i32 31), !dbg !122
  %55 = bitcast i32 %54 to float, !dbg !123
  %56 = fadd contract float %52, %55, !dbg !124
  %57 = atomicrmw fadd ptr %2, float %56 monotonic, align 4, !dbg !127
  %58 = tail call i32 asm sideeffect "mov.u32 $0, %laneid;", "=r"() #12, !dbg !128, !srcloc !129
  br label %59, !dbg !130

59:                                               ; preds = %59, %4
  %60 = phi i32 [ 0, %4 ], [ %63, %59 ], !dbg !131
  %61 = cmpxchg weak ptr %1, i32 %60, i32 %58 seq_cst acquire, align 4, !dbg !132
  %62 = extractvalue { i32, i1 } %61, 1, !dbg !132
  %63 = extractvalue { i32, i1 } %61, 0
  br i1 %62, label %64, label %59, !dbg !130, !llvm.loop !133

64:                                               ; preds = %59
  %65 = icmp ugt i32 %35, 9, !dbg !135
  %66 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %65), !dbg !136
  %67 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %66), !dbg !137
  %68 = zext nneg i32 %67 to i64, !dbg !137
  store atomic i64 %68, ptr addrspacecast (ptr addrspace(1) @total to ptr) release, align 8, !dbg !138
  ret void, !dbg !139
}

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1) #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @simulate(ptr noundef captures(none) %0, ptr noundef readonly byval(%struct.Particle) align 8 captures(none) %1, i64 noundef %2) local_unnamed_addr #0 !dbg !140 {
  %4 = alloca %struct.Force, align 8
  %5 = alloca %struct.Spring, align 8
  %6 = alloca [16 x i32], align 4
  %7 = alloca %struct.Particle, align 8
  %8 = alloca %printf_args, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #13, !dbg !141
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV5Force, i64 16), ptr %4, align 8, !dbg !142, !tbaa !147
  call void @llvm.lifetime.start.p0(ptr nonnull %5) #13, !dbg !149
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV6Spring, i64 16), ptr %5, align 8, !dbg !150, !tbaa !147
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #13, !dbg !155
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(64) %6, i8 0, i64 64, i1 false), !dbg !156
  %9 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !157
  %10 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !160
  %11 = mul i32 %9, %10, !dbg !162
  %12 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !163
  %13 = add i32 %11, %12, !dbg !165
  %14 = sext i32 %13 to i64, !dbg !166
  %15 = getelementptr inbounds %struct.Particle, ptr %0, i64 %14, !dbg !166
  %16 = getelementptr inbounds nuw i8, ptr %15, i64 29, !dbg !167
  %17 = load i8, ptr %16, align 1, !dbg !167, !tbaa !168, !range !171, !noundef !14
  %18 = trunc nuw i8 %17 to i1, !dbg !167
  %19 = select i1 %18, ptr %15, ptr %1, !dbg !166
  %20 = load double, ptr %19, align 8, !dbg !166
  %21 = getelementptr inbounds nuw i8, ptr %19, i64 8, !dbg !166
  %22 = load double, ptr %21, align 8, !dbg !166
  %23 = getelementptr inbounds nuw i8, ptr %19, i64 16, !dbg !166
  %24 = load double, ptr %23, align 8, !dbg !166, !tbaa !75
  %25 = getelementptr inbounds nuw i8, ptr %19, i64 24, !dbg !166
  %26 = load float, ptr %25, align 8, !dbg !166, !tbaa !39
  %27 = getelementptr inbounds nuw i8, ptr %19, i64 28, !dbg !166
  %28 = load i8, ptr %27, align 4, !dbg !166, !tbaa !75
  %29 = getelementptr inbounds nuw i8, ptr %19, i64 29, !dbg !166
  %30 = load i8, ptr %29, align 1, !dbg !166, !tbaa !172
  %31 = getelementptr inbounds nuw i8, ptr %19, i64 30, !dbg !166
  %32 = load i16, ptr %31, align 2, !dbg !166
  %33 = trunc i8 %30 to i1, !dbg !173
  br i1 %33, label %34, label %56, !dbg !174

34:                                               ; preds = %3
  %35 = getelementptr inbounds nuw i8, ptr %7, i64 8
  %36 = getelementptr inbounds nuw i8, ptr %7, i64 16
  %37 = getelementptr inbounds nuw i8, ptr %7, i64 24
  %38 = getelementptr inbounds nuw i8, ptr %7, i64 28
  %39 = getelementptr inbounds nuw i8, ptr %7, i64 29
  %40 = getelementptr inbounds nuw i8, ptr %7, i64 30
  store double %20, ptr %7, align 8, !dbg !175
  store double %22, ptr %35, align 8, !dbg !175
  store double %24, ptr %36, align 8, !dbg !175, !tbaa !75
  store float %26, ptr %37, align 8, !dbg !175, !tbaa !39
  store i8 %28, ptr %38, align 4, !dbg !175, !tbaa !75
  store i8 %30, ptr %39, align 1, !dbg !175, !tbaa !172
  store i16 %32, ptr %40, align 2, !dbg !175
  %41 = call fastcc { [3 x double], float, i8, i8 } @_ZL7advance8ParticleRK5Force(ptr noundef nonnull byval(%struct.Particle) align 8 %7, ptr noundef nonnull align 8 dereferenceable(8) %5) #12, !dbg !176
  %42 = extractvalue { [3 x double], float, i8, i8 } %41, 0, !dbg !176
  %43 = extractvalue { [3 x double], float, i8, i8 } %41, 1, !dbg !176
  %44 = extractvalue { [3 x double], float, i8, i8 } %41, 2, !dbg !176
  %45 = extractvalue { [3 x double], float, i8, i8 } %41, 3, !dbg !176
  %46 = extractvalue [3 x double] %42, 0, !dbg !176
  %47 = extractvalue [3 x double] %42, 1, !dbg !176
  %48 = extractvalue [3 x double] %42, 2, !dbg !176
  %49 = fptosi double %47 to i32, !dbg !177
  %50 = and i32 %49, 15, !dbg !178
  %51 = zext nneg i32 %50 to i64, !dbg !179
  %52 = getelementptr inbounds nuw i32, ptr %6, i64 %51, !dbg !179
  %53 = load i32, ptr %52, align 4, !dbg !180, !tbaa !8
  %54 = add nsw i32 %53, 1, !dbg !180
  store i32 %54, ptr %52, align 4, !dbg !180, !tbaa !8
  %55 = trunc i8 %45 to i1, !dbg !173
  br i1 %55, label %83, label %56, !dbg !174

56:                                               ; preds = %83, %34, %3
  %57 = phi double [ %20, %3 ], [ %46, %34 ], [ %99, %83 ], !dbg !181
  %58 = phi double [ %22, %3 ], [ %47, %34 ], [ %100, %83 ], !dbg !181
  %59 = phi double [ %24, %3 ], [ %48, %34 ], [ %101, %83 ], !dbg !181
  %60 = phi float [ %26, %3 ], [ %43, %34 ], [ %96, %83 ], !dbg !181
  %61 = phi i8 [ %28, %3 ], [ %44, %34 ], [ %97, %83 ], !dbg !181
  %62 = phi i8 [ %30, %3 ], [ %45, %34 ], [ %98, %83 ], !dbg !181
  %63 = phi i16 [ %32, %3 ], [ undef, %34 ], [ undef, %83 ], !dbg !181
  store double %57, ptr %15, align 8, !dbg !182
  %64 = getelementptr inbounds nuw i8, ptr %15, i64 8, !dbg !182
  store double %58, ptr %64, align 8, !dbg !182
  %65 = getelementptr inbounds nuw i8, ptr %15, i64 16, !dbg !182
  store double %59, ptr %65, align 8, !dbg !182, !tbaa !75
  %66 = getelementptr inbounds nuw i8, ptr %15, i64 24, !dbg !182
  store float %60, ptr %66, align 8, !dbg !182, !tbaa !39
  %67 = getelementptr inbounds nuw i8, ptr %15, i64 28, !dbg !182
  store i8 %61, ptr %67, align 4, !dbg !182, !tbaa !75
  store i8 %62, ptr %16, align 1, !dbg !182, !tbaa !172
  %68 = getelementptr inbounds nuw i8, ptr %15, i64 30, !dbg !182
  store i16 %63, ptr %68, align 2, !dbg !182
  %69 = load i64, ptr addrspacecast (ptr addrspace(1) @total to ptr), align 8, !dbg !183, !tbaa !184
  %70 = zext i64 %69 to i128, !dbg !183
  %71 = mul nuw i128 %70, %70, !dbg !186
  %72 = and i8 %61, 15, !dbg !187
  %73 = zext nneg i8 %72 to i64, !dbg !188
  %74 = getelementptr inbounds nuw i32, ptr %6, i64 %73, !dbg !188
  %75 = load i32, ptr %74, align 4, !dbg !188, !tbaa !8
  %76 = fpext contract float %60 to double, !dbg !189
  %77 = zext i64 %2 to i128, !dbg !190
  %78 = urem i128 %71, %77, !dbg !191
  %79 = trunc nuw i128 %78 to i64, !dbg !192
  store i32 %75, ptr %8, align 8, !dbg !193
  %80 = getelementptr inbounds nuw i8, ptr %8, i64 8, !dbg !193
  store double %76, ptr %80, align 8, !dbg !193
  %81 = getelementptr inbounds nuw i8, ptr %8, i64 16, !dbg !193
  store i64 %79, ptr %81, align 8, !dbg !193
  %82 = call i32 @vprintf(ptr nonnull @.str, ptr nonnull %8) #13, !dbg !193
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #13, !dbg !194
  call void @llvm.lifetime.end.p0(ptr nonnull %5) #13, !dbg !194
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #13, !dbg !194
  ret void, !dbg !194

83:                                               ; preds = %34, %83
  %84 = phi i8 [ %98, %83 ], [ %45, %34 ]
  %85 = phi i8 [ %97, %83 ], [ %44, %34 ]
  %86 = phi float [ %96, %83 ], [ %43, %34 ]
  %87 = phi double [ %101, %83 ], [ %48, %34 ]
  %88 = phi double [ %100, %83 ], [ %47, %34 ]
  %89 = phi double [ %99, %83 ], [ %46, %34 ]
  %90 = phi i32 [ %108, %83 ], [ 1, %34 ]
  store double %89, ptr %7, align 8, !dbg !175
  store double %88, ptr %35, align 8, !dbg !175
  store double %87, ptr %36, align 8, !dbg !175, !tbaa !75
  store float %86, ptr %37, align 8, !dbg !175, !tbaa !39
  store i8 %85, ptr %38, align 4, !dbg !175, !tbaa !75
  store i8 %84, ptr %39, align 1, !dbg !175, !tbaa !172
  %91 = and i32 %90, 1, !dbg !195
  %92 = icmp eq i32 %91, 0, !dbg !196
  %93 = select i1 %92, ptr %5, ptr %4, !dbg !196
  %94 = call fastcc { [3 x double], float, i8, i8 } @_ZL7advance8ParticleRK5Force(ptr noundef nonnull byval(%struct.Particle) align 8 %7, ptr noundef nonnull align 8 dereferenceable(8) %93) #12, !dbg !176
  %95 = extractvalue { [3 x double], float, i8, i8 } %94, 0, !dbg !176
  %96 = extractvalue { [3 x double], float, i8, i8 } %94, 1, !dbg !176
  %97 = extractvalue { [3 x double], float, i8, i8 } %94, 2, !dbg !176
  %98 = extractvalue { [3 x double], float, i8, i8 } %94, 3, !dbg !176
  %99 = extractvalue [3 x double] %95, 0, !dbg !176
  %100 = extractvalue [3 x double] %95, 1, !dbg !176
  %101 = extractvalue [3 x double] %95, 2, !dbg !176
  %102 = fptosi double %100 to i32, !dbg !177
  %103 = and i32 %102, 15, !dbg !178
  %104 = zext nneg i32 %103 to i64, !dbg !179
  %105 = getelementptr inbounds nuw i32, ptr %6, i64 %104, !dbg !179
  %106 = load i32, ptr %105, align 4, !dbg !180, !tbaa !8
  %107 = add nsw i32 %106, 1, !dbg !180
  store i32 %107, ptr %105, align 4, !dbg !180, !tbaa !8
  %108 = add nuw nsw i32 %90, 1, !dbg !197
  %109 = icmp samesign ult i32 %90, 19, !dbg !198
  %110 = trunc i8 %98 to i1, !dbg !173
  %111 = select i1 %109, i1 %110, i1 false, !dbg !173
  br i1 %111, label %83, label %56, !dbg !174, !llvm.loop !199
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #6

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define internal fastcc { [3 x double], float, i8, i8 } @_ZL7advance8ParticleRK5Force(ptr noundef byval(%struct.Particle) align 8 captures(none) %0, ptr noundef nonnull align 8 dereferenceable(8) %1) unnamed_addr #7 !dbg !202 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 28, !dbg !204
  %4 = load i8, ptr %3, align 4, !dbg !204, !tbaa !205
  switch i8 %4, label %12 [
    i8 0, label %5
    i8 1, label %7
    i8 4, label %11
  ], !dbg !206

5:                                                ; preds = %2
  %6 = getelementptr inbounds nuw i8, ptr %0, i64 29, !dbg !207
  store i8 0, ptr %6, align 1, !dbg !208, !tbaa !168
  br label %19, !dbg !209

7:                                                ; preds = %2
  %8 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !210
  %9 = load float, ptr %8, align 8, !dbg !211, !tbaa !212
  %10 = fmul contract float %9, 5.000000e-01, !dbg !211
  store float %10, ptr %8, align 8, !dbg !211, !tbaa !212
  br label %19, !dbg !213

11:                                               ; preds = %2
  tail call void @llvm.trap(), !dbg !214
  unreachable, !dbg !214

12:                                               ; preds = %2
  %13 = load ptr, ptr %1, align 8, !dbg !215, !tbaa !147
  %14 = load ptr, ptr %13, align 8, !dbg !215
  %15 = tail call contract noundef double %14(ptr noundef nonnull align 8 dereferenceable(8) %1, ptr noundef nonnull byval(%struct.Particle) align 8 %0) #12, !dbg !215
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !216
  %17 = load double, ptr %16, align 8, !dbg !217, !tbaa !218
  %18 = fadd contract double %15, %17, !dbg !217
  store double %18, ptr %16, align 8, !dbg !217, !tbaa !218
  br label %19, !dbg !220

19:                                               ; preds = %12, %7, %5
  %20 = load double, ptr %0, align 8, !dbg !221
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !221
  %22 = load double, ptr %21, align 8, !dbg !221
  %23 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !221
  %24 = load double, ptr %23, align 8, !dbg !221, !tbaa !75
  %25 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !221
  %26 = load float, ptr %25, align 8, !dbg !221, !tbaa !39
  %27 = getelementptr inbounds nuw i8, ptr %0, i64 29, !dbg !221
  %28 = load i8, ptr %27, align 1, !dbg !221, !tbaa !172
  %29 = insertvalue [3 x double] poison, double %20, 0, !dbg !222
  %30 = insertvalue [3 x double] %29, double %22, 1, !dbg !222
  %31 = insertvalue [3 x double] %30, double %24, 2, !dbg !222
  %32 = insertvalue { [3 x double], float, i8, i8 } poison, [3 x double] %31, 0, !dbg !222
  %33 = insertvalue { [3 x double], float, i8, i8 } %32, float %26, 1, !dbg !222
  %34 = insertvalue { [3 x double], float, i8, i8 } %33, i8 %4, 2, !dbg !222
  %35 = insertvalue { [3 x double], float, i8, i8 } %34, i8 %28, 3, !dbg !222
  ret { [3 x double], float, i8, i8 } %35, !dbg !222
}

declare i32 @vprintf(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.y() #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, -2147483648) i32 @llvm.nvvm.read.ptx.sreg.nctaid.x() #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #8

; Function Attrs: mustprogress nounwind
define linkonce_odr dso_local noundef double @_ZNK5Force2onE8Particle(ptr noundef nonnull align 8 dereferenceable(8) %0, ptr noundef byval(%struct.Particle) align 8 %1) unnamed_addr #9 comdat align 2 !dbg !223 {
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 24, !dbg !224
  %4 = load float, ptr %3, align 8, !dbg !224, !tbaa !212
  %5 = fpext contract float %4 to double, !dbg !225
  ret double %5, !dbg !226
}

; Function Attrs: mustprogress nounwind
define linkonce_odr dso_local noundef double @_ZNK6Spring2onE8Particle(ptr noundef nonnull align 8 dereferenceable(8) %0, ptr noundef byval(%struct.Particle) align 8 %1) unnamed_addr #9 comdat align 2 !dbg !227 {
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 28, !dbg !228
  %4 = load i8, ptr %3, align 4, !dbg !228, !tbaa !205
  %5 = srem i8 %4, 3, !dbg !229
  %6 = sext i8 %5 to i64, !dbg !230
  %7 = getelementptr inbounds double, ptr %1, i64 %6, !dbg !230
  %8 = load double, ptr %7, align 8, !dbg !230, !tbaa !218
  %9 = fneg contract double %8, !dbg !231
  ret double %9, !dbg !232
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #10

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32) #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #11

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { convergent nocallback nounwind }
attributes #3 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" "uniform-work-group-size"="true" }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #6 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #8 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { mustprogress nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #10 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #11 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #12 = { convergent nounwind }
attributes #13 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!llvm.ident = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: DebugDirectivesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "kernels.cu", directory: ".")
!2 = !{i32 7, !"Dwarf Version", i32 2}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!6 = !{i32 7, !"frame-pointer", i32 2}
!7 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "multiply", scope: !1, file: !1, line: 29, type: !13, scopeLine: 29, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 53, column: 27, scope: !16, inlinedAt: !18)
!16 = distinct !DISubprogram(name: "__fetch_builtin_x", scope: !17, file: !17, line: 53, type: !13, scopeLine: 53, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!17 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__clang_cuda_builtin_vars.h", directory: "")
!18 = distinct !DILocation(line: 31, column: 11, scope: !12)
!19 = !DILocation(line: 54, column: 27, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "__fetch_builtin_y", scope: !17, file: !17, line: 54, type: !13, scopeLine: 54, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 31, column: 28, scope: !12)
!22 = !DILocation(line: 67, column: 27, scope: !23, inlinedAt: !24)
!23 = distinct !DISubprogram(name: "__fetch_builtin_y", scope: !17, file: !17, line: 67, type: !13, scopeLine: 67, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!24 = distinct !DILocation(line: 31, column: 47, scope: !12)
!25 = !DILocation(line: 31, column: 58, scope: !12)
!26 = !DILocation(line: 31, column: 65, scope: !12)
!27 = !DILocation(line: 66, column: 27, scope: !28, inlinedAt: !29)
!28 = distinct !DISubprogram(name: "__fetch_builtin_x", scope: !17, file: !17, line: 66, type: !13, scopeLine: 66, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!29 = distinct !DILocation(line: 31, column: 79, scope: !12)
!30 = !DILocation(line: 31, column: 90, scope: !12)
!31 = !DILocation(line: 31, column: 97, scope: !12)
!32 = !DILocation(line: 33, column: 21, scope: !12)
!33 = !DILocation(line: 33, column: 3, scope: !12)
!34 = !DILocation(line: 40, column: 9, scope: !12)
!35 = !DILocation(line: 32, column: 9, scope: !12)
!36 = !DILocation(line: 40, column: 13, scope: !12)
!37 = !DILocation(line: 40, column: 3, scope: !12)
!38 = !DILocation(line: 40, column: 23, scope: !12)
!39 = !{!40, !40, i64 0}
!40 = !{!"float", !10, i64 0}
!41 = !DILocation(line: 41, column: 1, scope: !12)
!42 = !DILocation(line: 34, column: 18, scope: !12)
!43 = !DILocation(line: 34, column: 28, scope: !12)
!44 = !DILocation(line: 34, column: 16, scope: !12)
!45 = !DILocation(line: 35, column: 19, scope: !12)
!46 = !DILocation(line: 35, column: 32, scope: !12)
!47 = !DILocation(line: 35, column: 17, scope: !12)
!48 = !DILocation(line: 36, column: 5, scope: !12)
!49 = !DILocation(line: 37, column: 43, scope: !12)
!50 = !DILocation(line: 37, column: 56, scope: !12)
!51 = !DILocation(line: 37, column: 54, scope: !12)
!52 = !DILocation(line: 37, column: 40, scope: !12)
!53 = !DILocation(line: 38, column: 5, scope: !12)
!54 = !DILocation(line: 33, column: 28, scope: !12)
!55 = distinct !{!55, !33, !56, !57}
!56 = !DILocation(line: 39, column: 3, scope: !12)
!57 = !{!"llvm.loop.mustprogress"}
!58 = distinct !DISubprogram(name: "blur", scope: !1, file: !1, line: 43, type: !13, scopeLine: 43, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!59 = !DILocation(line: 66, column: 27, scope: !28, inlinedAt: !60)
!60 = distinct !DILocation(line: 19, column: 37, scope: !61, inlinedAt: !62)
!61 = distinct !DISubprogram(name: "thread", scope: !1, file: !1, line: 19, type: !13, scopeLine: 19, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!62 = distinct !DILocation(line: 44, column: 16, scope: !58)
!63 = !DILocation(line: 79, column: 27, scope: !64, inlinedAt: !65)
!64 = distinct !DISubprogram(name: "__fetch_builtin_x", scope: !17, file: !17, line: 79, type: !13, scopeLine: 79, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!65 = distinct !DILocation(line: 19, column: 50, scope: !61, inlinedAt: !62)
!66 = !DILocation(line: 19, column: 48, scope: !61, inlinedAt: !62)
!67 = !DILocation(line: 53, column: 27, scope: !16, inlinedAt: !68)
!68 = distinct !DILocation(line: 19, column: 63, scope: !61, inlinedAt: !62)
!69 = !DILocation(line: 19, column: 61, scope: !61, inlinedAt: !62)
!70 = !DILocation(line: 44, column: 28, scope: !58)
!71 = !DILocation(line: 44, column: 3, scope: !58)
!72 = !DILocation(line: 46, column: 46, scope: !58)
!73 = !DILocation(line: 46, column: 78, scope: !58)
!74 = !DILocation(line: 46, column: 61, scope: !58)
!75 = !{!10, !10, i64 0}
!76 = !DILocation(line: 46, column: 59, scope: !58)
!77 = !DILocation(line: 46, column: 43, scope: !58)
!78 = !DILocation(line: 46, column: 71, scope: !58)
!79 = !DILocation(line: 47, column: 18, scope: !58)
!80 = !DILocation(line: 47, column: 46, scope: !58)
!81 = !DILocation(line: 47, column: 36, scope: !58)
!82 = !DILocation(line: 47, column: 63, scope: !58)
!83 = !DILocation(line: 47, column: 87, scope: !58)
!84 = !DILocation(line: 47, column: 71, scope: !58)
!85 = !DILocation(line: 47, column: 69, scope: !58)
!86 = !DILocation(line: 47, column: 29, scope: !58)
!87 = !DILocation(line: 47, column: 16, scope: !58)
!88 = !DILocation(line: 44, column: 35, scope: !58)
!89 = distinct !{!89, !71, !90, !57}
!90 = !DILocation(line: 48, column: 3, scope: !58)
!91 = !DILocation(line: 49, column: 1, scope: !58)
!92 = distinct !DISubprogram(name: "count", scope: !1, file: !1, line: 51, type: !13, scopeLine: 51, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!93 = !DILocation(line: 66, column: 27, scope: !28, inlinedAt: !94)
!94 = distinct !DILocation(line: 19, column: 37, scope: !61, inlinedAt: !95)
!95 = distinct !DILocation(line: 52, column: 11, scope: !92)
!96 = !DILocation(line: 79, column: 27, scope: !64, inlinedAt: !97)
!97 = distinct !DILocation(line: 19, column: 50, scope: !61, inlinedAt: !95)
!98 = !DILocation(line: 19, column: 48, scope: !61, inlinedAt: !95)
!99 = !DILocation(line: 53, column: 27, scope: !16, inlinedAt: !100)
!100 = distinct !DILocation(line: 19, column: 63, scope: !61, inlinedAt: !95)
!101 = !DILocation(line: 19, column: 61, scope: !61, inlinedAt: !95)
!102 = !DILocation(line: 53, column: 28, scope: !92)
!103 = !DILocation(line: 53, column: 37, scope: !92)
!104 = !DILocation(line: 53, column: 23, scope: !92)
!105 = !DILocation(line: 53, column: 3, scope: !92)
!106 = !DILocation(line: 54, column: 30, scope: !92)
!107 = !DILocation(line: 54, column: 22, scope: !92)
!108 = !DILocation(line: 54, column: 39, scope: !92)
!109 = !DILocation(line: 54, column: 37, scope: !92)
!110 = !DILocation(line: 54, column: 3, scope: !92)
!111 = !DILocation(line: 55, column: 40, scope: !92)
!112 = !DILocation(line: 23, column: 16, scope: !113, inlinedAt: !114)
!113 = distinct !DISubprogram(name: "reduceWarp<unsigned int, (lambda at kernels.cu:55:50)>", scope: !1, file: !1, line: 21, type: !13, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!114 = distinct !DILocation(line: 55, column: 19, scope: !92)
!115 = !DILocation(line: 55, column: 86, scope: !116, inlinedAt: !117)
!116 = distinct !DISubprogram(name: "operator()", scope: !1, file: !1, line: 55, type: !13, scopeLine: 55, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!117 = distinct !DILocation(line: 24, column: 13, scope: !113, inlinedAt: !114)
!118 = !DILocation(line: 56, column: 45, scope: !92)
!119 = !DILocation(line: 23, column: 47, scope: !120, inlinedAt: !121)
!120 = distinct !DISubprogram(name: "reduceWarp<float, (lambda at kernels.cu:56:52)>", scope: !1, file: !1, line: 21, type: !13, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!121 = distinct !DILocation(line: 56, column: 28, scope: !92)
!122 = !DILocation(line: 23, column: 16, scope: !120, inlinedAt: !121)
!123 = !DILocation(line: 24, column: 28, scope: !120, inlinedAt: !121)
!124 = !DILocation(line: 56, column: 84, scope: !125, inlinedAt: !126)
!125 = distinct !DISubprogram(name: "operator()", scope: !1, file: !1, line: 56, type: !13, scopeLine: 56, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!126 = distinct !DILocation(line: 24, column: 13, scope: !120, inlinedAt: !121)
!127 = !DILocation(line: 56, column: 3, scope: !92)
!128 = !DILocation(line: 58, column: 3, scope: !92)
!129 = !{i64 2495}
!130 = !DILocation(line: 59, column: 3, scope: !92)
!131 = !DILocation(line: 57, column: 12, scope: !92)
!132 = !DILocation(line: 59, column: 11, scope: !92)
!133 = distinct !{!133, !130, !134, !57}
!134 = !DILocation(line: 59, column: 106, scope: !92)
!135 = !DILocation(line: 60, column: 81, scope: !92)
!136 = !DILocation(line: 60, column: 47, scope: !92)
!137 = !DILocation(line: 60, column: 28, scope: !92)
!138 = !DILocation(line: 60, column: 3, scope: !92)
!139 = !DILocation(line: 61, column: 1, scope: !92)
!140 = distinct !DISubprogram(name: "simulate", scope: !1, file: !1, line: 88, type: !13, scopeLine: 88, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!141 = !DILocation(line: 89, column: 3, scope: !140)
!142 = !DILocation(line: 70, column: 8, scope: !143, inlinedAt: !144)
!143 = distinct !DISubprogram(name: "Force", scope: !1, file: !1, line: 70, type: !13, scopeLine: 70, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!144 = distinct !DILocation(line: 70, column: 8, scope: !145, inlinedAt: !146)
!145 = distinct !DISubprogram(name: "Force", scope: !1, file: !1, line: 70, type: !13, scopeLine: 70, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!146 = distinct !DILocation(line: 89, column: 9, scope: !140)
!147 = !{!148, !148, i64 0}
!148 = !{!"vtable pointer", !11, i64 0}
!149 = !DILocation(line: 90, column: 3, scope: !140)
!150 = !DILocation(line: 74, column: 8, scope: !151, inlinedAt: !152)
!151 = distinct !DISubprogram(name: "Spring", scope: !1, file: !1, line: 74, type: !13, scopeLine: 74, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!152 = distinct !DILocation(line: 74, column: 8, scope: !153, inlinedAt: !154)
!153 = distinct !DISubprogram(name: "Spring", scope: !1, file: !1, line: 74, type: !13, scopeLine: 74, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!154 = distinct !DILocation(line: 90, column: 10, scope: !140)
!155 = !DILocation(line: 91, column: 3, scope: !140)
!156 = !DILocation(line: 91, column: 7, scope: !140)
!157 = !DILocation(line: 66, column: 27, scope: !28, inlinedAt: !158)
!158 = distinct !DILocation(line: 19, column: 37, scope: !61, inlinedAt: !159)
!159 = distinct !DILocation(line: 92, column: 33, scope: !140)
!160 = !DILocation(line: 79, column: 27, scope: !64, inlinedAt: !161)
!161 = distinct !DILocation(line: 19, column: 50, scope: !61, inlinedAt: !159)
!162 = !DILocation(line: 19, column: 48, scope: !61, inlinedAt: !159)
!163 = !DILocation(line: 53, column: 27, scope: !16, inlinedAt: !164)
!164 = distinct !DILocation(line: 19, column: 63, scope: !61, inlinedAt: !159)
!165 = !DILocation(line: 19, column: 61, scope: !61, inlinedAt: !159)
!166 = !DILocation(line: 92, column: 23, scope: !140)
!167 = !DILocation(line: 92, column: 43, scope: !140)
!168 = !{!169, !170, i64 29}
!169 = !{!"_ZTS8Particle", !10, i64 0, !40, i64 24, !10, i64 28, !170, i64 29}
!170 = !{!"bool", !10, i64 0}
!171 = !{i8 0, i8 2}
!172 = !{!170, !170, i64 0}
!173 = !DILocation(line: 93, column: 32, scope: !140)
!174 = !DILocation(line: 93, column: 3, scope: !140)
!175 = !DILocation(line: 94, column: 24, scope: !140)
!176 = !DILocation(line: 94, column: 16, scope: !140)
!177 = !DILocation(line: 95, column: 17, scope: !140)
!178 = !DILocation(line: 95, column: 39, scope: !140)
!179 = !DILocation(line: 95, column: 5, scope: !140)
!180 = !DILocation(line: 95, column: 44, scope: !140)
!181 = !DILocation(line: 0, scope: !140)
!182 = !DILocation(line: 97, column: 23, scope: !140)
!183 = !DILocation(line: 98, column: 49, scope: !140)
!184 = !{!185, !185, i64 0}
!185 = !{!"long long", !10, i64 0}
!186 = !DILocation(line: 98, column: 55, scope: !140)
!187 = !DILocation(line: 99, column: 49, scope: !140)
!188 = !DILocation(line: 99, column: 27, scope: !140)
!189 = !DILocation(line: 99, column: 56, scope: !140)
!190 = !DILocation(line: 99, column: 101, scope: !140)
!191 = !DILocation(line: 99, column: 99, scope: !140)
!192 = !DILocation(line: 99, column: 91, scope: !140)
!193 = !DILocation(line: 99, column: 3, scope: !140)
!194 = !DILocation(line: 100, column: 1, scope: !140)
!195 = !DILocation(line: 94, column: 39, scope: !140)
!196 = !DILocation(line: 94, column: 34, scope: !140)
!197 = !DILocation(line: 93, column: 55, scope: !140)
!198 = !DILocation(line: 93, column: 27, scope: !140)
!199 = distinct !{!199, !174, !200, !57, !201}
!200 = !DILocation(line: 96, column: 3, scope: !140)
!201 = !{!"llvm.loop.peeled.count", i32 1}
!202 = distinct !DISubprogram(name: "advance", scope: !1, file: !1, line: 78, type: !203, scopeLine: 78, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!203 = !DISubroutineType(cc: DW_CC_nocall, types: !14)
!204 = !DILocation(line: 79, column: 20, scope: !202)
!205 = !{!169, !10, i64 28}
!206 = !DILocation(line: 79, column: 3, scope: !202)
!207 = !DILocation(line: 80, column: 22, scope: !202)
!208 = !DILocation(line: 80, column: 28, scope: !202)
!209 = !DILocation(line: 80, column: 37, scope: !202)
!210 = !DILocation(line: 81, column: 22, scope: !202)
!211 = !DILocation(line: 81, column: 27, scope: !202)
!212 = !{!169, !40, i64 24}
!213 = !DILocation(line: 81, column: 36, scope: !202)
!214 = !DILocation(line: 82, column: 13, scope: !202)
!215 = !DILocation(line: 83, column: 44, scope: !202)
!216 = !DILocation(line: 83, column: 14, scope: !202)
!217 = !DILocation(line: 83, column: 35, scope: !202)
!218 = !{!219, !219, i64 0}
!219 = !{!"double", !10, i64 0}
!220 = !DILocation(line: 84, column: 3, scope: !202)
!221 = !DILocation(line: 85, column: 10, scope: !202)
!222 = !DILocation(line: 85, column: 3, scope: !202)
!223 = distinct !DISubprogram(name: "on", scope: !1, file: !1, line: 71, type: !13, scopeLine: 71, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!224 = !DILocation(line: 71, column: 71, scope: !223)
!225 = !DILocation(line: 71, column: 62, scope: !223)
!226 = !DILocation(line: 71, column: 55, scope: !223)
!227 = distinct !DISubprogram(name: "on", scope: !1, file: !1, line: 75, type: !13, scopeLine: 75, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!228 = !DILocation(line: 75, column: 91, scope: !227)
!229 = !DILocation(line: 75, column: 96, scope: !227)
!230 = !DILocation(line: 75, column: 64, scope: !227)
!231 = !DILocation(line: 75, column: 63, scope: !227)
!232 = !DILocation(line: 75, column: 56, scope: !227)
