package dev.heddle.ir;

/**
 * What an {@link Op#DEBUG_VALUE} says about a source variable.
 *
 * @param variable a {@link Metadata.Kind#LOCAL_VARIABLE}
 * @param expression the {@link Metadata.Kind#EXPRESSION} that leads from the value to the variable
 * @param isAddress whether the variable lives at the value, for all of its scope
 * @param type the value's type when the binding was made, since passes may give it another
 */
public record DebugBinding(Metadata variable, Metadata expression, boolean isAddress, Type type) {}
