package dev.sepia.api.interfaces;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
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
import dev.sepia.core.json.Json;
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
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.util.RawValue;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Interfaces")
class InterfaceListController {
    private final Interfaces interfaces;
    private final UsableInterfaces usable;

    InterfaceListController(Interfaces interfaces, UsableInterfaces usable) {
        this.interfaces = interfaces;
        this.usable = usable;
    }

    record InterfaceList(
            @ArraySchema(schema = @Schema(implementation = InterfaceView.class))
            List<?> interfaces,

            @Nullable String nextCursor) {
        /** The runtime view gives out the same instances until something changes, so each is written as JSON once. */
        private static final LoadingCache<Interface, RawValue> WRITTEN = Caffeine.newBuilder()
                .weakKeys()
                // Entries whose keys are gone would otherwise stay until the old generation is next collected.
                .maximumWeight(4 << 20)
                .<Interface, RawValue>weigher(
                        (_, json) -> json.rawValue().toString().length())
                .executor(Runnable::run)
                .build(shown ->
                        new RawValue(new SerializedString(Json.MAPPER.writeValueAsString(InterfaceView.of(shown)))));

        static InterfaceList of(Page<Interface> page) {
            return new InterfaceList(page.map(InterfaceView::of).items(), page.nextCursor());
        }

        static InterfaceList ofUsable(Page<Interface> page) {
            return new InterfaceList(page.map(WRITTEN::get).items(), page.nextCursor());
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
                : InterfaceList.ofUsable(usable.list(caller, filter, permission, page));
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
