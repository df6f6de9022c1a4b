@import dev.sepia.api.console.Words
@param Object ref
@param String commit
${ref == null ? "Default branch" : ref.toString()}
@if(commit != null)
  <code title="${commit}">${Words.shortCommit(commit)}</code>
@endif
