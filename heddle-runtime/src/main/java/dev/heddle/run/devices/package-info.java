/** Joins the launch API to its back ends, so that the API depends on none of them. */
@NullMarked
package dev.heddle.run.devices;

import org.jspecify.annotations.NullMarked;
