package dev.heddle.ir;

/**
 * What an {@link Op#DEBUG_VALUE} says about a source variable.
 *
 * @param variable a {@link Metadata.Kind#LOCAL_VARIABLE}
 * @param expression the {@link Metadata.Kind#EXPRESSION} that leads from the value to the variable
 * @param isAddress whether the variable lives at the value, for all of its scope
 */
public record DebugBinding(Metadata variable, Metadata expression, boolean isAddress) {}
