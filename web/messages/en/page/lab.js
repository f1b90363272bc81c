export default { cancelled: 'Cancelled.' };
