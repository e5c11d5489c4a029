package dev.heddle.ir;

/** A node of debug information. */
public interface Metadata {}
