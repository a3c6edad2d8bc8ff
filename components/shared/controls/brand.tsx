export function Logo({ size = 22 }: { size?: number }) {
  return <img src="/icon.svg" alt="" width={size} height={size} />;
}

export function Brand() {
  return (
    <span class="brand row grow">
      <Logo />
      Gleaner
    </span>
  );
}
