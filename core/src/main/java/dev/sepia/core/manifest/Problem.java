package dev.sepia.core.manifest;

import dev.sepia.core.source.ModulePath;

/**
 * One thing that is wrong with a manifest. It never quotes a value, which could be a secret.
 *
 * @param path a JSON path, such as {@code $.install.modules["."].inputs[0].name}
 * @param message words that finish a sentence which starts with the path
 */
public record Problem(String path, String message) {
    public static Problem ofModule(ModulePath module, String message) {
        return new Problem(Place.ofModule(module.value()).path(), message);
    }

    @Override
    public String toString() {
        return path + " " + message;
    }
}
