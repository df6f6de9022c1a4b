package dev.sepia.activities.git;

import com.google.common.base.Splitter;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** Follows a symbolic link as the kernel would, one name at a time, without ever looking outside the checkout. */
final class Links {
    /** Linux gives up after as many. */
    private static final int MAX_HOPS = 40;

    private Links() {}

    /** A link whose target is missing passes, as long as that target would be inside. */
    static void requireInside(Path root, Path link, Budget budget) throws IOException {
        if (!Files.isSymbolicLink(link)) {
            throw refused(root, link, "has the same name as another file");
        }
        Deque<String> names = new ArrayDeque<>();
        root.relativize(link).forEach(name -> names.add(name.toString()));
        Path position = root;
        int hops = 0;
        while (!names.isEmpty()) {
            budget.checkTime();
            String name = names.pop();
            if (name.equals("..")) {
                if (position.equals(root)) {
                    throw refused(root, link, "leaves the repository");
                }
                position = Objects.requireNonNull(position.getParent());
            } else if (!Files.isSymbolicLink(position.resolve(name))) {
                position = position.resolve(name).normalize();
            } else {
                // As text, because a Path read from a link keeps doubled and trailing slashes inside its names.
                String target = Files.readSymbolicLink(position.resolve(name)).toString();
                if (target.contains("\uFFFD")) {
                    throw refused(root, link, "leads to a name that is not UTF-8");
                }
                if (target.startsWith("/")) {
                    throw refused(root, link, "leaves the repository");
                }
                if (++hops > MAX_HOPS) {
                    throw refused(root, link, "leads in a circle");
                }
                Splitter.on('/')
                        .omitEmptyStrings()
                        .splitToList(target)
                        .reversed()
                        .forEach(names::push);
            }
        }
    }

    static SepiaException refused(Path root, Path link, String problem) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "unsafe_link",
                "The link %s %s. Remove it, or point it at a file of the repository by a relative path."
                        .formatted(root.relativize(link), problem));
    }
}
