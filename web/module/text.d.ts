declare module "*" with { type: "text" } {
  const text: string;
  export default text;
}
