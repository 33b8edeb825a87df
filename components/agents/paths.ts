export function keyPage(agentId: number, keyid: string): string {
  return `/admin/agents/${agentId}/key?${new URLSearchParams({ keyid })}`;
}

export function inspectorPage(clickId: number): string {
  return `/admin/agents/inspector?click=${clickId}`;
}
