/**
 * Runs other programs in a temporary folder. The command uses it too; it is not part of the API.
 */
@NullMarked
package dev.heddle.run.scratch;

import org.jspecify.annotations.NullMarked;
