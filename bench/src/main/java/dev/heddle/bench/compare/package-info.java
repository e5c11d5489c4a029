/**
 * The comparison of compile times with LLVM's. {@code bench/compare} runs it from source, so it
 * imports only the JDK.
 */
package dev.heddle.bench.compare;
