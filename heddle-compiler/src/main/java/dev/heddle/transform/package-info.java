/** The edits that passes share: of control flow, cloning, SSA construction and size estimates. */
@NullMarked
package dev.heddle.transform;

import org.jspecify.annotations.NullMarked;
