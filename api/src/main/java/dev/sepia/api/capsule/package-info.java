/** Routes for Capsules, their InstallConfigs and their state. */
@NullMarked
package dev.sepia.api.capsule;

import org.jspecify.annotations.NullMarked;
