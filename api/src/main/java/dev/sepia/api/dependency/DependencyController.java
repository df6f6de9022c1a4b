package dev.sepia.api.dependency;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.dependency.Dependencies;
import dev.sepia.core.dependency.Dependency;
import dev.sepia.core.dependency.DependencyId;
import dev.sepia.core.dependency.DependencyRequest;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Dependencies")
class DependencyController {
    private final Dependencies dependencies;

    DependencyController(Dependencies dependencies) {
        this.dependencies = dependencies;
    }

    record DependencyReply(Dependency dependency) {}

    record DependencyList(
            List<Dependency> asProducer,
            List<Dependency> asConsumer,
            @Nullable String nextCursor) {}

    record GraphNode(CapsuleId capsuleId, String name, String environment, String status) {}

    record GraphReply(
            List<GraphNode> nodes,
            List<Dependency> edges,
            @Nullable String nextCursor) {}

    @GetMapping("/capsules/{id}/dependencies")
    @Operation(summary = "List the Dependencies that a Capsule produces for and consumes")
    DependencyList listDependencies(Caller caller, @PathVariable CapsuleId id, PageRequest request) {
        Page<Dependency> page = dependencies.list(caller, id, request);
        return new DependencyList(
                page.items().stream()
                        .filter(each -> each.producerCapsuleId().equals(id))
                        .toList(),
                page.items().stream()
                        .filter(each -> each.consumerCapsuleId().equals(id))
                        .toList(),
                page.nextCursor());
    }

    @PostMapping("/capsules/{id}/dependencies")
    @Operation(summary = "Have a Capsule read another's Outputs (admin)")
    ResponseEntity<DependencyReply> declareDependency(
            Caller caller, Creation creation, @PathVariable CapsuleId id, @RequestBody DependencyRequest body) {
        DependencyId created = creation.once(
                body,
                DependencyId::new,
                () -> dependencies.declare(caller, id, body).id());
        return creation.reply(getDependency(caller, created));
    }

    @GetMapping("/dependencies/{id}")
    @Operation(summary = "Read a Dependency")
    DependencyReply getDependency(Caller caller, @PathVariable DependencyId id) {
        return new DependencyReply(dependencies.get(caller, id));
    }

    @DeleteMapping("/dependencies/{id}")
    @Operation(summary = "Remove a Dependency (admin)")
    DependencyReply removeDependency(Caller caller, @PathVariable DependencyId id) {
        return new DependencyReply(dependencies.remove(caller, id));
    }

    @GetMapping("/workspaces/{workspaceId}/graph")
    @Operation(summary = "List Capsules with the Dependencies that they consume")
    GraphReply getGraph(
            Caller caller,
            @PathVariable WorkspaceId workspaceId,
            @RequestParam(defaultValue = "false") boolean linked,
            PageRequest request) {
        Dependencies.GraphPage graph = dependencies.graph(caller, workspaceId, linked, request);
        Page<GraphNode> nodes = graph.nodes()
                .map(capsule ->
                        new GraphNode(capsule.id(), capsule.name(), capsule.environment(), capsule.shownStatus()));
        return new GraphReply(nodes.items(), graph.edges(), nodes.nextCursor());
    }
}
