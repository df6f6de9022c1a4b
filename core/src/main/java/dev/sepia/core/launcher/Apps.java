package dev.sepia.core.launcher;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Lists what a caller may open, in the order in which to offer it. */
@Service
public class Apps {
    private final AuthorisedInterfaces authorised;

    Apps(AuthorisedInterfaces authorised) {
        this.authorised = authorised;
    }

    /** By {@code sortOrder}, and then by title. */
    public Page<Launcher> launchers(Caller caller, WorkspaceId workspace, boolean sidebarOnly, PageRequest page) {
        List<Launcher> all = usable(caller, workspace, Profile.UI_SURFACE)
                .map(Launcher::of)
                .filter(launcher -> !sidebarOnly || launcher.sidebar() != null)
                .sorted(Comparator.comparing(Launcher::display, Appearance.ORDER))
                .toList();
        return pageOf(all, Launcher::interfaceId, page);
    }

    /** Those that match, the best first: by MIME type and extension, by MIME type, by extension, and then as launchers are ordered. */
    public Page<FileHandler> fileHandlers(Caller caller, WorkspaceId workspace, FileQuery file, PageRequest page) {
        List<FileHandler> all = usable(caller, workspace, Profile.FILE_HANDLER)
                .map(FileHandler::of)
                .filter(handler -> file.match(handler) != FileQuery.Match.NONE)
                .sorted(Comparator.comparing(file::match).thenComparing(FileHandler::display, Appearance.ORDER))
                .toList();
        String id = file.fileId();
        return pageOf(all, FileHandler::interfaceId, page)
                .map(handler -> id == null ? handler : handler.opening(id, workspace));
    }

    private Stream<AuthorisedInterface> usable(Caller caller, WorkspaceId workspace, Profile profile) {
        return authorised.list(caller, workspace, profile.type(), profile.permission()).stream();
    }

    /** The order is not that of the ids, so the cursor is looked for in the whole list. */
    private static <T> Page<T> pageOf(List<T> all, Function<T, Identifier> id, PageRequest page) {
        int last = all.stream().map(item -> id.apply(item).value()).toList().indexOf(page.after());
        if (page.cursor() != null && last < 0) {
            throw ErrorCode.CONFLICT.exception(
                    "The list has changed since the page before. Read it again from its start.");
        }
        return page.of(all.subList(last + 1, all.size()), id);
    }
}
