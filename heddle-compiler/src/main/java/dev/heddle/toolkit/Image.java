package dev.heddle.toolkit;

/** What one of the toolkit's programs wrote, and what it printed meanwhile. */
@SuppressWarnings("ArrayRecordComponent") // It is handed on, and never compared.
public record Image(byte[] bytes, String log) {}
