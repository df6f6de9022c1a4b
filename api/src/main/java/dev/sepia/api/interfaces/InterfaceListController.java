package dev.sepia.api.interfaces;

import dev.sepia.api.web.Requests;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.UsableInterfaces;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceFilter;
import dev.sepia.core.interfaces.Interfaces;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Interfaces")
class InterfaceListController {
    private final Interfaces interfaces;
    private final UsableInterfaces usable;
    private final WrittenInterfaces written;

    InterfaceListController(Interfaces interfaces, UsableInterfaces usable, WrittenInterfaces written) {
        this.interfaces = interfaces;
        this.usable = usable;
        this.written = written;
    }

    record InterfaceList(
            @ArraySchema(schema = @Schema(implementation = InterfaceView.class))
            List<?> interfaces,

            @Nullable String nextCursor) {
        static InterfaceList of(Page<Interface> page) {
            return new InterfaceList(page.map(InterfaceView::of).items(), page.nextCursor());
        }

        static InterfaceList of(Page<Interface> page, WrittenInterfaces written) {
            return new InterfaceList(page.map(written::of).items(), page.nextCursor());
        }
    }

    @GetMapping("/interfaces")
    @Operation(summary = "List a Workspace's Interfaces, or with a permission those that the caller may use")
    InterfaceList listInterfaces(
            Caller caller,
            @RequestParam WorkspaceId workspaceId,
            @RequestParam(required = false) @Nullable String type,
            @RequestParam(required = false) @Nullable String phase,
            @RequestParam(required = false) @Nullable String ownerKind,
            @RequestParam(required = false) @Nullable String ownerId,
            @RequestParam(required = false) @Nullable String name,
            @RequestParam(defaultValue = "false") boolean includeRetired,
            @RequestParam(required = false) @Nullable String permission,
            PageRequest page) {
        var filter = new InterfaceFilter(
                workspaceId,
                type,
                Requests.oneOf("phase", phase, Phase.class),
                Requests.oneOf("ownerKind", ownerKind, Owner.Kind.class),
                ownerId,
                name,
                includeRetired);
        return permission == null
                ? InterfaceList.of(interfaces.list(caller, filter, page))
                : InterfaceList.of(usable.list(caller, filter, permission, page), written);
    }

    @GetMapping("/workspaces/{workspace}/ui-surfaces")
    @Operation(summary = "List the launchers that the caller may open")
    InterfaceList listUiSurfaces(
            Caller caller,
            @PathVariable WorkspaceId workspace,
            @RequestParam(required = false) @Nullable String capsuleId,
            PageRequest page) {
        Profile surface = Profile.UI_SURFACE;
        var filter = new InterfaceFilter(workspace, surface.type(), null, null, capsuleId, null, false);
        return InterfaceList.of(usable.list(caller, filter, surface.permission(), page));
    }
}
