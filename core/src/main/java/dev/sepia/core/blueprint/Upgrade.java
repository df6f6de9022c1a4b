package dev.sepia.core.blueprint;

import dev.sepia.core.binding.Binding;
import dev.sepia.core.interfaces.Interface;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an apply does to one of its Capsule's Interfaces. A review shows it, and the apply then stores it.
 *
 * @param before absent when the Interface is new
 * @param after not resolved yet
 */
public record Upgrade(@Nullable Interface before, Interface after, List<Binding> withdrawn, List<Binding> granted) {}
