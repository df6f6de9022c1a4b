@import dev.sepia.api.console.Words
@import dev.sepia.api.console.run.Progress
@import dev.sepia.api.console.run.Standing
@import dev.sepia.core.run.Step
@import java.time.Duration
@param Progress progress
@for(Step step : progress.steps())
  !{String standing = step.status() == Step.Status.SKIPPED && step.startedAt() != null ? "stopped" : step.status().wireName();}
  <li class="${standing}">
    <span>${Standing.title(step.name())}<span class="unseen">: ${standing}</span></span>
    <small>
      @if(step.attempts() > 1)
        try ${step.attempts()}
      @elseif(step.startedAt() != null && step.finishedAt() != null)
        ${Words.duration(Duration.between(step.startedAt(), step.finishedAt()))}
      @endif
    </small>
    @if(step.error() != null && step.status() != Step.Status.FAILED)
      <small class="setback">${Words.visible(step.error().message())}</small>
    @endif
  </li>
@endfor
