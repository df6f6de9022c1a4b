package dev.sepia.api.interfaces;

import org.jspecify.annotations.Nullable;

record MaterializedFrom(String source, @Nullable String interfaceKey, String key) {
    static MaterializedFrom blueprint(@Nullable String interfaceKey, String key) {
        return new MaterializedFrom("capsule_blueprint", interfaceKey, key);
    }
}
