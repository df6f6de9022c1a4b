package dev.sepia.core.capsule;

import dev.sepia.core.source.GitRef;
import dev.sepia.core.source.ModulePath;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.source.SourceId;
import org.jspecify.annotations.Nullable;

/**
 * Which module a Capsule runs. Without a ref it follows the repository's default branch.
 *
 * @param pathChosen false if the path is the root for want of another, so that a manifest may name its default module
 */
public record Origin(SourceId sourceId, @Nullable GitRef ref, ModulePath path, boolean pathChosen) {
    public static Origin of(SourceId source, PastedSource pasted) {
        return new Origin(source, pasted.ref(), pasted.path(), pasted.pathChosen());
    }

    public Origin at(GitRef other) {
        return new Origin(sourceId, other, path, pathChosen);
    }

    /** At whatever ref. */
    public boolean isSameModuleAs(Origin other) {
        return sourceId.equals(other.sourceId) && path.equals(other.path);
    }
}
