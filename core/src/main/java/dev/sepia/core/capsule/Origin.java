package dev.sepia.core.capsule;

import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.SourceId;
import org.jspecify.annotations.Nullable;

/** Which module a Capsule runs. Without a ref it follows the repository's default branch. */
public record Origin(SourceId sourceId, @Nullable GitRef ref, ModulePath path) {
    public Origin at(GitRef other) {
        return new Origin(sourceId, other, path);
    }
}
