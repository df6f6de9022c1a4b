package dev.sepia.core.manifest;

/**
 * One thing that is wrong with a manifest. It never quotes a value, which could be a secret.
 *
 * @param path a JSON path, such as {@code $.install.modules["."].inputs[0].name}
 * @param message words that finish a sentence which starts with the path
 */
public record Problem(String path, String message) {
    @Override
    public String toString() {
        return path + " " + message;
    }
}
